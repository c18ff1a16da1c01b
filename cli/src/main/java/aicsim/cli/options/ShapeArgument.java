package aicsim.cli.options;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.matmul.MatmulOp;
import java.io.File;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;

/** A matmul's shape on the command line. */
public final class ShapeArgument {
    public static final String LABEL = "MxNxK";
    public static final String OR_FILE = LABEL + "|FILE";
    public static final String DESCRIPTION = "C[M,N] = A[M,K] x B[K,N], such as 4096x4096x4096.";

    private static final Pattern ONLY_NUMBERS = Pattern.compile("[\\d\\h_.,+eExX×*]+");
    private static final Pattern LIKE_A_PATH = Pattern.compile("(?i).*(/.*|\\.(ya?ml|json))");

    private ShapeArgument() {}

    /** Whether an argument that may be either is a file. A shape is one even if a file has its name. */
    public static boolean isFile(String argument) {
        return !hasOnlyNumbers(argument) && (LIKE_A_PATH.matcher(argument).matches() || new File(argument).exists());
    }

    public static boolean hasOnlyNumbers(String argument) {
        return ONLY_NUMBERS.matcher(argument).matches();
    }

    /** The command's shape, if it takes one. */
    static Optional<Fields> of(CommandSpec command) {
        return command.positionalParameters().stream()
                .filter(argument -> argument.paramLabel().startsWith(LABEL))
                .flatMap(argument -> argument.stringValues().stream())
                .filter(text -> !isFile(text))
                .map(ShapeArgument::read)
                .findFirst();
    }

    /** The keys {@code m}, {@code n} and {@code k}. */
    public static Fields read(String shape) {
        Place place = Place.of("shape " + Names.quote(shape));
        String[] sides = shape.split("[xX×*]", -1);
        if (sides.length != 3) {
            throw place.error("expected MxNxK, such as 4096x4096x4096");
        }
        return Fields.of(place, Map.of(MatmulOp.M.name(), sides[0]))
                .with(Value.text(place, MatmulOp.N.name(), sides[1]))
                .with(Value.text(place, MatmulOp.K.name(), sides[2]));
    }
}
