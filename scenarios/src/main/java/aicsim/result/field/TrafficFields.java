package aicsim.result.field;

import static aicsim.result.field.FieldType.BYTES;
import static aicsim.result.field.FieldType.RATIO;
import static aicsim.result.field.Output.JSON;
import static aicsim.result.field.Output.PAGE;
import static aicsim.result.field.Output.SWEEP;

import aicsim.hardware.memory.Channel;
import aicsim.hardware.memory.Traffic;
import aicsim.input.Names;
import java.util.List;

/** The fields of the traffic of a run, a stream or a kernel. */
final class TrafficFields {
    /** Traffic that is reported per execution. */
    record Mean(Traffic total, long executions) {
        long bytes(Channel channel) {
            return Math.round((double) total.bytes(channel) / (double) executions);
        }
    }

    static final FieldTable<Mean> TABLE = new FieldTable<>("traffic");

    static {
        for (Channel channel : List.of(Channel.HBM_READ, Channel.HBM_WRITE)) {
            TABLE.add(
                    Names.of(channel) + "_bytes",
                    BYTES,
                    traffic -> traffic.bytes(channel),
                    "Read from HBM, and written to it",
                    JSON,
                    PAGE,
                    SWEEP);
        }
        for (Channel channel : List.of(Channel.L2_READ, Channel.L2_WRITE)) {
            TABLE.add(
                    Names.of(channel) + "_bytes",
                    BYTES,
                    traffic -> traffic.bytes(channel),
                    "Through L2's ports, whether they hit or miss");
        }
        TABLE.add(
                "l2_hit_rate",
                RATIO,
                traffic -> traffic.total().hitRate(),
                "The share of the bytes that cores read without fetching them from HBM",
                JSON,
                PAGE,
                SWEEP);
    }

    private TrafficFields() {}
}
