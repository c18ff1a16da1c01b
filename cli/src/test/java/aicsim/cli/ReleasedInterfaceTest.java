package aicsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds what the program offers to the listing of what has been released. The listing only ever grows. */
class ReleasedInterfaceTest {
    private static final Path FOLDER = Path.of("src/test/resources/released");
    private static final Path LISTING = FOLDER.resolve("listing.txt");
    private static final String APPEND = "aicsim.released.append";

    private static final Set<String> offered = new TreeSet<>();
    private static final Set<String> listed = new TreeSet<>();

    @BeforeAll
    static void survey(@TempDir Path out) throws IOException, ReflectiveOperationException {
        offered.addAll(InterfaceSurvey.take(FOLDER, out));
        listed.addAll(Files.readAllLines(LISTING));
        if (Boolean.getBoolean(APPEND) && listed.addAll(offered)) {
            Files.writeString(LISTING, String.join("\n", listed) + "\n");
        }
    }

    @Test
    void everythingListedIsStillOffered() {
        List<String> gone = without(listed, offered);
        assertThat(gone)
                .withFailMessage(
                        "Users' programs may rely on these, which are gone or have changed. Bring them back:%n%s",
                        String.join("\n", gone))
                .isEmpty();
    }

    @Test
    void everythingOfferedIsListed() {
        List<String> added = without(offered, listed);
        assertThat(added)
                .withFailMessage(
                        "These are new. To promise them for good, add them to %s with%n  mvn -Dquick test -pl cli -am"
                                + " -Dtest=ReleasedInterfaceTest -Dsurefire.failIfNoSpecifiedTests=false -D%s=true%n%s",
                        LISTING, APPEND, String.join("\n", added))
                .isEmpty();
    }

    private static List<String> without(Set<String> lines, Set<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
    }
}
