package aicsim.kernel.matmul;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.hardware.chip.Family;
import aicsim.hardware.chip.Presets;
import aicsim.kernel.matmul.library.Library;
import aicsim.kernel.matmul.spec.Side;
import aicsim.kernel.matmul.spec.Strategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A family is its data files and one library. */
class FamiliesTest {
    private static final List<String> MODULES = List.of("hardware", "kernels", "scenarios", "studies", "cli");
    private static final Path LIBRARIES = Path.of("../kernels/src/main/java/aicsim/kernel/matmul/library");

    static List<Family> families() {
        return Presets.families();
    }

    @ParameterizedTest
    @MethodSource("families")
    void itsLibraryHasARuleForEveryStrategy(Family family) {
        Library library = Library.of(family);

        assertThat(library.kSplit()).isIn(Strategy.STREAM_K, Strategy.SPLIT_K);
        for (Strategy strategy : Strategy.values()) {
            assertThat(library.ruleFor(strategy, Side.B).strategy())
                    .isEqualTo(strategy.splitsK() ? library.kSplit() : strategy);
        }
        for (Side side : Side.BOTH) {
            assertThat(library.ruleFor(Strategy.FULL_LOAD, side).fullLoad()).contains(side);
        }
    }

    /** A family has no constant in Java, so code that asks for one spells its name or that of its library. */
    @ParameterizedTest
    @MethodSource("families")
    void noCodeOutsideTheFamiliesPackagesNamesIt(Family family) throws IOException {
        Pattern name = Pattern.compile(
                '"' + family.toString() + "\"|" + Pattern.quote(family.libraryClass()), Pattern.CASE_INSENSITIVE);
        for (String module : MODULES) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
                for (Path source : files.filter(FamiliesTest::isSharedSource).toList()) {
                    assertThat(Files.readAllLines(source)).as("%s", source).noneMatch(name.asPredicate());
                }
            }
        }
    }

    private static boolean isSharedSource(Path file) {
        boolean inAFamilysPackage = file.startsWith(LIBRARIES) && file.getNameCount() > LIBRARIES.getNameCount() + 1;
        return Files.isRegularFile(file) && !inAFamilysPackage;
    }
}
