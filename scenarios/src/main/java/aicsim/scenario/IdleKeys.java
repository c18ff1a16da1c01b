package aicsim.scenario;

import aicsim.hardware.chip.Chip;
import aicsim.hardware.chip.ChipKeys;
import aicsim.hardware.chip.Constant;
import aicsim.hardware.chip.ErrorRange;
import aicsim.hardware.chip.Figure;
import aicsim.hardware.chip.L2Sharing;
import aicsim.hardware.chip.Timing;
import aicsim.input.Fields;
import aicsim.input.Key;
import aicsim.input.Names;
import aicsim.input.Reading;
import aicsim.input.Value;
import aicsim.kernel.AllowanceKeys;
import aicsim.kernel.KernelKeys;
import aicsim.kernel.collective.Interconnect;
import aicsim.op.Ops;
import java.util.List;
import java.util.Optional;

/** Finds the keys that have no effect for a reason that only the whole scenario shows, and no reader of one part. */
record IdleKeys(Reading reading, Chip chip, Timing timing, List<StreamSpec> streams, Ties ties) {
    /** The constants of the first release. Every chip that {@code calibrate} or a result has written has as many. */
    private static final int WHOLE_DESCRIPTION = 30;

    /** A chip's whole description serves either timing, so it is let pass. */
    void judgeChip(List<Fields> mappings, List<Value> settings) {
        mappings.stream()
                .filter(mapping ->
                        ChipKeys.CONSTANTS.keys().stream().filter(mapping::has).count() < WHOLE_DESCRIPTION)
                .flatMap(mapping -> mapping.values().stream())
                .forEach(this::judgeChipKey);
        settings.forEach(this::judgeChipKey);
        mappings.forEach(mapping -> mapping.written(ChipKeys.RANGES).ifPresent(this::judgeRanges));
    }

    /** The default is let pass, since a scenario that aicsim writes always has a seed. */
    void judgeSeed(Fields top, boolean drawsRequests) {
        if (!drawsRequests
                && streams.stream().noneMatch(StreamSpec::isRandom)
                && !ScenarioKeys.SEED.fallback().equals(top.get(ScenarioKeys.SEED))) {
            top.setAside(ScenarioKeys.SEED, "where no size, load or arrival is drawn");
        }
    }

    void judgeStream(StreamSpec stream, Fields keys) {
        if (stream.priority() != 0
                && streams.stream()
                        .noneMatch(other -> other.priority() != stream.priority() && shareCores(stream, other))) {
            keys.setAside(StreamKeys.PRIORITY, "unless a stream of another priority needs the same cores");
        }
        if (!takesCores(stream) && stream.coreIds().size() < chip.cores()) {
            keys.setAside(StreamKeys.CORE_IDS, "on a stream whose kernels take no core");
        }
        if (!takesCores(stream)) {
            keys.setAside(StreamKeys.CORE_LIMIT, "on a stream whose kernels take no core");
        }
        double weight = stream.allowance().hbmWeight();
        if (weight != 1 && streams.stream().allMatch(other -> other.allowance().hbmWeight() == weight)) {
            keys.setAside(AllowanceKeys.HBM_WEIGHT, "unless another stream has a different weight");
        }
        boolean hasRival = streams.stream().anyMatch(other -> !other.name().equals(stream.name()) && usesLinks(other));
        for (KernelSpec kernel : stream.kernels()) {
            judgeBypass(kernel);
            judge(kernel, Interconnect.LINK, hasRival, "unless another stream has a collective");
            boolean isTied = ties.of(kernel).stream()
                    .anyMatch(tie -> !streams.get(tie.stream()).name().equals(stream.name()));
            judge(kernel, Ops.WAITS_FOR, isTied, "unless it names a kernel of another stream");
        }
    }

    private void judge(KernelSpec kernel, Key<?> key, boolean acts, String whyNot) {
        kernel.keys()
                .written(key)
                .ifPresent(value -> reading.judge(
                        value.place(), value.writtenKey(), acts ? Optional.empty() : Optional.of(whyNot)));
    }

    private boolean usesLinks(StreamSpec stream) {
        return stream.kernels().stream()
                .anyMatch(kernel -> !kernel.largest().links(chip).isEmpty());
    }

    private void judgeChipKey(Value value) {
        String key = value.key();
        Optional<String> whyNot = Optional.empty();
        if (timing == Timing.IDEAL && ChipKeys.CONSTANTS.names().contains(key)) {
            whyNot = Optional.of("under 'timing: ideal', which makes every calibrated constant neutral");
        } else if (key.equals(Constant.BW_CORE_PORT.key()) && chip.l2Sharing() == L2Sharing.SLICED) {
            whyNot = Optional.of("without 'l2_sharing: pooled'");
        } else if (key.equals(Figure.UB_BYTES_PER_CYCLE.key()) && !chip.family().linksCubeAndVector()) {
            whyNot = Optional.of("on a chip with no path between its cube and vector cores");
        }
        if (!value.isBlank()) {
            reading.judge(value.place(), value.writtenKey(), whyNot);
        }
    }

    private void judgeRanges(Value written) {
        for (ErrorRange range : ChipKeys.RANGES.type().read(written)) {
            if (Ops.ALL.stream().noneMatch(op -> op.name().equals(range.op()))) {
                reading.judge(
                        written.place(),
                        Names.quote(range.op()) + " in " + written.writtenKey(),
                        Optional.of("since no op has that name"));
            }
        }
    }

    /** Role by role, since one {@code --set} may list the operands of several ops. */
    private void judgeBypass(KernelSpec kernel) {
        kernel.keys().written(KernelKeys.BYPASS).ifPresent(listed -> {
            for (Value item : listed.asList()) {
                String role = Names.lower(item.asText());
                if (KernelKeys.ROLES.contains(role)) {
                    boolean exists = kernel.largest().operands().stream()
                            .anyMatch(use -> use.role().equalsIgnoreCase(role));
                    reading.judge(
                            listed.place(),
                            "'" + role + "' in " + listed.writtenKey(),
                            exists ? Optional.empty() : Optional.of("on a kernel without that operand"));
                }
            }
        });
    }

    private static boolean shareCores(StreamSpec one, StreamSpec other) {
        return takesCores(one) && takesCores(other) && one.coreIds().intStream().anyMatch(other.coreIds()::contains);
    }

    private static boolean takesCores(StreamSpec stream) {
        return stream.kernels().stream().anyMatch(kernel -> kernel.largest().cores() > 0);
    }
}
