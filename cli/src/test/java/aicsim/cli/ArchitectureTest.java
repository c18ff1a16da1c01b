package aicsim.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import aicsim.hardware.aicore.Engine;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("aicsim");

    /** In the order of the data's flow. */
    private static final List<String> MODULES =
            List.of("sim-core", "input", "hardware", "kernels", "scenarios", "studies", "cli");

    private static final Map<String, List<String>> PACKAGES = Map.of(
            "sim-core", List.of("core"),
            "input", List.of("input", "table"),
            "hardware", List.of("hardware"),
            "kernels", List.of("kernel", "tiling", "analytic"),
            "scenarios", List.of("scenario", "replay", "result", "study", "op", "llm", "serve", "api"),
            "studies", List.of("sweep", "tune", "explain", "validate", "calibrate", "profile", "triage", "compare"),
            "cli", List.of("cli"));

    @Test
    void eachModuleDependsOnlyOnThoseBeforeIt() {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : MODULES) {
            layers = layers.layer(module)
                    .definedBy(PACKAGES.get(module).stream()
                            .map(name -> "aicsim." + name + "..")
                            .toArray(String[]::new));
        }
        layers = layers.whereLayer(MODULES.get(0)).mayNotAccessAnyLayer();
        for (int i = 1; i < MODULES.size(); i++) {
            layers = layers.whereLayer(MODULES.get(i))
                    .mayOnlyAccessLayers(MODULES.subList(0, i).toArray(String[]::new));
        }
        layers.ensureAllClassesAreContainedInArchitecture().check(PRODUCT);
    }

    @Test
    void eachPackageLiesInItsModule() {
        PACKAGES.forEach((module, packages) -> assertThat(
                        Path.of("..", module, "src/main/java/aicsim").toFile().list())
                .containsExactlyInAnyOrderElementsOf(packages));
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void packagesAreFreeOfCycles() {
        slices().matching("aicsim.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theAnalyticModelSharesNoTimingCodeWithTheSimulator() {
        noClasses()
                .that()
                .resideInAPackage("aicsim.analytic")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("aicsim.core..", "aicsim.hardware.memory", "aicsim.replay")
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(Engine.class)
                .check(PRODUCT);
    }

    @Test
    void theSupportedApiHandsOutNoInternalType() {
        noMethods()
                .that()
                .areDeclaredInClassesThat()
                .resideInAPackage("aicsim.api")
                .and()
                .arePublic()
                .should()
                .haveRawReturnType(resideInAPackage("aicsim..").and(resideOutsideOfPackage("aicsim.api")))
                .check(PRODUCT);
    }
}
