package aicsim.scenario;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.op.Ops;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes settings into the streams of one scenario, and refuses a setting that reaches nothing. */
final class StreamEditor {
    private final List<Setting> settings;
    private final Set<Setting> used = new HashSet<>();
    private final Set<String> names = new LinkedHashSet<>();

    StreamEditor(List<Setting> settings) {
        this.settings = settings;
    }

    Fields edit(Fields stream, String name) {
        names.add(name);
        Fields edited = stream;
        for (Setting setting : settings) {
            if (setting.isOfStream() && setting.reaches(name)) {
                edited = editStream(edited, setting);
            }
        }
        Value written = stream.read(StreamKeys.KERNELS);
        List<Value> kernels = new ArrayList<>();
        for (Value kernel : written.asList()) {
            kernels.add(editKernel(kernel.asFields(), kernels.size() + 1, name).toValue());
        }
        return edited.with(Value.list(written.place(), written.key(), kernels));
    }

    /** To be called after the last stream. */
    void requireAllUsed() {
        for (Setting setting : settings) {
            if (used.contains(setting)) {
                continue;
            }
            String scope = setting.scope().orElse("");
            if (setting.scope().isPresent() && !names.contains(scope)) {
                throw setting.written()
                        .error("no stream or kernel is named " + Names.quote(scope) + "; " + Names.hint(scope, names));
            }
            throw setting.written().error("no " + (setting.isOfStream() ? "stream" : "kernel") + " here has this key");
        }
    }

    private Fields editStream(Fields stream, Setting setting) {
        int dot = setting.key().indexOf('.');
        if (dot < 0) {
            used.add(setting);
            return stream.with(setting.as(setting.key()));
        }
        String outer = setting.key().substring(0, dot);
        String inner = setting.key().substring(dot + 1);
        Fields mapping = stream.get(outer).map(Value::asFields).orElse(null);
        if (mapping == null || (outer.equals(StreamKeys.SIZES.name()) && !mapping.has(inner))) {
            return stream;
        }
        used.add(setting);
        // Two ways to say one thing: setting either replaces both.
        List<String> pace = List.of(ArrivalKeys.RATE.name(), ArrivalKeys.PERIOD.name());
        List<String> replaced = outer.equals(StreamKeys.ARRIVALS.name()) && pace.contains(inner) ? pace : List.of();
        return stream.with(mapping.without(replaced).with(setting.as(inner)).toValue());
    }

    private Fields editKernel(Fields kernel, int position, String streamName) {
        String name = KernelSpec.nameOf(kernel, position);
        names.add(name);
        List<Setting> reaching = settings.stream()
                .filter(setting -> setting.reaches(name) || setting.reaches(streamName))
                .toList();
        // The op goes first, since it decides which of the other keys apply.
        Fields edited = write(kernel, reaching, List.of(Ops.OP.name()));
        return write(edited, reaching, Ops.keysOf(Ops.of(edited)));
    }

    private Fields write(Fields kernel, List<Setting> reaching, List<String> accepted) {
        Fields edited = kernel;
        for (Setting setting : reaching) {
            if (accepted.contains(setting.key())) {
                used.add(setting);
                edited = edited.with(setting.as(setting.key()));
            }
        }
        return edited;
    }
}
