package aicsim.cli;

import java.io.PrintWriter;
import java.io.Writer;

/** Goes through the commands from which users expect a quick answer, so that a launcher can archive their classes. */
public final class ClassPreloader {
    private ClassPreloader() {}

    /** The argument names a file that may be written. */
    public static void main(String[] args) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Main.execute(nowhere, nowhere, "run", "--help");
        Main.executeAsProcess(nowhere, nowhere, "matmul", "1536x1536x512", "--trace", args[0]);
        Main.execute(nowhere, nowhere, "matmul", "64x512x8192", "--chip=Ascend910B2", "--set=dtype=fp16", "--json");
        Main.execute(
                nowhere, nowhere, "matmul", "256x256x256", "--set=base_m=128", "--set=base_n=128", "--set=repeat=2");
        Main.execute(nowhere, nowhere, "matmul", "512x512x512", "--explain");
        Main.execute(nowhere, nowhere, "chips");
    }
}
