package aicsim.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import aicsim.hardware.aicore.Engine;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("aicsim");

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
