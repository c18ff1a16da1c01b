package aicsim.kernel;

import aicsim.input.Fields;
import aicsim.input.Value;
import java.util.Random;

/** A key whose value is drawn for each request. Both methods see the kernel's keys as far as they are settled. */
public interface Draw {
    Value next(Random random, Fields kernel);

    /** The value that stands for all, in checks and in the result: one that needs the most memory. */
    Value largest(Fields kernel);
}
