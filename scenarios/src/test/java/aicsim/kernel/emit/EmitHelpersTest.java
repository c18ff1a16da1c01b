package aicsim.kernel.emit;

import static org.assertj.core.api.Assertions.assertThat;

import aicsim.core.pipe.Code;
import aicsim.core.pipe.Program;
import aicsim.hardware.aicore.Rounds;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EmitHelpersTest {
    private final List<String> calls = new ArrayList<>();

    @Test
    void nestedLoopsRunTheInnerOneFastest() {
        run(Programs.nested(Rounds.ALL, 1, 7, 3, 2, (out, outer, inner) -> calls.add(outer + ":" + inner)));

        assertThat(calls).containsExactly("1:0", "1:1", "4:0", "4:1");
    }

    @Test
    void aLoopThatStartsAtItsEndDoesNothing() {
        run(Programs.counting(5, 5, 1, (out, index) -> calls.add("body"))
                .then(Programs.once(out -> calls.add("after"))));

        assertThat(calls).containsExactly("after");
    }

    @Test
    void aWholeTileIsMadeOnceThoughEdgesComeBetween() {
        SizeCache<Long> areas = new SizeCache<>((rows, columns) -> {
            calls.add(rows + "x" + columns);
            return rows * columns;
        });

        assertThat(List.of(areas.get(8, 8), areas.get(8, 3), areas.get(8, 8), areas.get(3, 8), areas.get(8, 8)))
                .containsExactly(64L, 24L, 64L, 24L, 64L);
        assertThat(calls).containsExactly("8x8", "8x3", "3x8");
    }

    private static void run(Program program) {
        Code code = new Code(program);
        while (code.refill()) {
            assertThat(code.size()).isZero();
        }
    }
}
