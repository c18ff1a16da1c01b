package aicsim.cli.options;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Place;
import aicsim.input.Value;
import aicsim.kernel.matmul.MatmulOp;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;

/** A matmul's shape on the command line. */
public final class ShapeArgument {
    public static final String LABEL = "MxNxK";
    public static final String DESCRIPTION = "C[M,N] = A[M,K] x B[K,N], such as 4096x4096x4096.";

    private ShapeArgument() {}

    /** The command's shape, if it takes one. */
    static Optional<Fields> of(CommandSpec command) {
        return command.positionalParameters().stream()
                .filter(argument -> argument.paramLabel().equals(LABEL))
                .flatMap(argument -> argument.stringValues().stream())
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
