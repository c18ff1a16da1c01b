package aicsim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import aicsim.Scenarios;
import aicsim.input.InputException;
import aicsim.result.Result;
import aicsim.result.StreamResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** {@code waits_for}, with kernels that only hold a core for a stated time. */
class TiesTest {
    private static String kernel(String name, int micros, String awaited) {
        return "{name: " + name + ", op: program, time: " + micros + "us, waits_for: " + awaited + "}";
    }

    private static String stream(String name, String keys, String... kernels) {
        return "{name: " + name + ", " + keys + ", kernels: [" + String.join(", ", kernels) + "]}";
    }

    private static Result run(String... streams) {
        return Scenarios.run("{timing: ideal, streams: [" + String.join(", ", streams) + "]}");
    }

    @Test
    void aKernelWaitsForTheRequestOfItsOwnNumber() {
        // The producer's first kernel ends at 10, 25 and 40.
        Result result = run(
                stream("producer", "core_ids: 0, repeat: 3", kernel("make", 10, ""), kernel("tidy", 5, "")),
                stream("consumer", "core_ids: 1, repeat: 3", kernel("use", 4, "producer.make")));
        StreamResult consumer = result.streams().get(1);
        assertThat(consumer.timeUs()).isEqualTo(44);
        assertThat(consumer.kernels().get(0).waitsForUs()).isCloseTo((10 + 11 + 11) / 3.0, within(1e-9));
        assertThat(consumer.interference().orElseThrow().aloneUs())
                .as("alone, it still waits")
                .isEqualTo(44);
    }

    @Test
    void aListWaitsForItsLastAndNamesMayHaveDotsAndSpaces() {
        Result result = run(
                stream("rank.0", "core_ids: 0", kernel("mlp.up", 7, "")),
                stream("my stream", "core_ids: 1", kernel("k", 3, "")),
                stream("c", "core_ids: 2", kernel("k", 1, "[rank.0.mlp.up, my stream.k]")));
        assertThat(result.timeUs()).isEqualTo(8);
    }

    @Test
    void aCycleIsRefusedWithItsMembers() {
        assertThatThrownBy(() -> run(
                        stream("outside", "repeat: 1", kernel("k", 1, "a.late")),
                        stream("a", "repeat: 1", kernel("early", 1, "b.k"), kernel("late", 1, "")),
                        stream("b", "repeat: 1", kernel("k", 1, "a.late"))))
                .isInstanceOf(InputException.class)
                .hasMessageEndingWith("in a cycle: a.early waits for b.k; b.k waits for a.late");
        assertThatThrownBy(() -> run(stream("a", "repeat: 1", kernel("k", 1, "a.k"))))
                .hasMessageEndingWith("in a cycle: a.k waits for a.k");
    }

    @Test
    void aCycleThatOnlyASecondRequestClosesIsRefusedToo() {
        String c = stream("c", "repeat: 2", kernel("first", 1, ""), kernel("second", 1, "b.k"));
        String b = stream("b", "after: a, repeat: 2", kernel("k", 1, ""));
        assertThat(run(stream("a", "repeat: 1", kernel("k", 1, "c.first")), b, c)
                        .timeUs())
                .isPositive();
        assertThatThrownBy(() -> run(stream("a", "repeat: 2", kernel("k", 1, "c.first")), b, c))
                .hasMessageEndingWith("a.k waits for c.first; c.second waits for b.k; b is after a");
    }

    @Test
    void aWaitThatCannotBeMetOrToldApartIsRefused() {
        String a = stream("a", "repeat: 2", kernel("up", 1, ""), kernel("twin", 1, ""), kernel("twin", 1, ""));
        assertThatThrownBy(() -> run(a, stream("b", "repeat: 3", kernel("k", 1, "a.up"))))
                .hasMessageContaining("'b' has 3 requests and 'a' only 2");
        assertThatThrownBy(() -> run(a, stream("b", "repeat: 1", kernel("k", 1, "a.upp"))))
                .hasMessageContaining("did you mean 'a.up'?");
        assertThatThrownBy(() -> run(a, stream("b", "repeat: 1", kernel("k", 1, "a.twin"))))
                .hasMessageContaining("2 kernels are called 'a.twin'");
    }

    /** Kernel k of any stream may wait for kernel k - 1 of any, so there is no cycle. */
    @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
    void eachStreamEndsWithItsLongestPath(@ForAll long seed) {
        Random random = new Random(seed);
        int streams = 2 + random.nextInt(3);
        int[][] micros = new int[4][];
        int[][] awaited = new int[4][];
        for (int k = 0; k < 4; k++) {
            micros[k] = random.ints(streams, 1, 20).toArray();
            awaited[k] = random.ints(streams, 0, streams).toArray();
        }
        double[] ends = new double[streams];
        for (int step = 0; step < 3 * 4; step++) {
            double[] before = ends.clone();
            int k = step % 4;
            for (int s = 0; s < streams; s++) {
                ends[s] = Math.max(before[s], k == 0 ? 0 : before[awaited[k][s]]) + micros[k][s];
            }
        }
        List<String> written = new ArrayList<>();
        for (int s = 0; s < streams; s++) {
            String[] kernels = new String[4];
            for (int k = 0; k < 4; k++) {
                kernels[k] = kernel("k" + k, micros[k][s], k == 0 ? "" : "s" + awaited[k][s] + ".k" + (k - 1));
            }
            written.add(stream("s" + s, "repeat: 3, core_ids: " + s, kernels));
        }
        assertThat(run(written.toArray(String[]::new)).streams().stream()
                        .mapToDouble(StreamResult::timeUs)
                        .toArray())
                .containsExactly(ends, within(1e-9));
    }
}
