package aicsim.hardware.chip;

import aicsim.input.Quantity;
import aicsim.input.Value;
import java.util.ArrayList;
import java.util.List;

/** A number in a chip's description. */
public sealed interface Parameter permits Figure, Constant {
    /** Its name in files, on the command line and in JSON. */
    String key();

    Quantity quantity();

    String meaning();

    /** Reads it, and refuses a value outside its range. */
    double read(Value value);

    /** What it may well be if this value is only assumed. */
    Constant.Bounds plausible(double value);

    static List<Parameter> all() {
        List<Parameter> all = new ArrayList<>(List.of(Figure.values()));
        all.addAll(Constant.all());
        return all;
    }
}
