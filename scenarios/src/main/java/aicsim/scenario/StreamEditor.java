package aicsim.scenario;

import aicsim.input.Fields;
import aicsim.input.Names;
import aicsim.input.Value;
import aicsim.op.Ops;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes settings into the streams of one scenario, and refuses a setting that reaches nothing. */
final class StreamEditor {
    /** A setting, with what it reaches and what came of it. */
    private static final class Edit {
        final Setting setting;
        final List<Address> reached;
        /** The names in the mappings that lacked the one it was after. */
        final Set<String> otherNames = new LinkedHashSet<>();

        String missingName = "";
        boolean isUsed;

        Edit(Setting setting, Scopes scopes) {
            this.setting = setting;
            this.reached = setting.scope().map(scopes::find).orElse(List.of());
        }

        boolean reaches(int stream, int kernel) {
            return setting.scope().isEmpty() || reached.stream().anyMatch(address -> address.covers(stream, kernel));
        }
    }

    private final Scopes scopes;
    private final List<Edit> edits;

    StreamEditor(List<Setting> settings, Scopes scopes) {
        this.scopes = scopes;
        this.edits = settings.stream().map(setting -> new Edit(setting, scopes)).toList();
    }

    Fields edit(Fields stream, int index) {
        Fields edited = stream;
        for (Edit edit : edits) {
            if (edit.setting.isOfStream() && edit.reaches(index, Address.WHOLE_STREAM)) {
                edited = editStream(edited, edit);
            }
        }
        Value written = stream.read(StreamKeys.KERNELS);
        List<Value> kernels = new ArrayList<>();
        for (Value kernel : written.asList()) {
            kernels.add(editKernel(kernel.asFields(), index, kernels.size()).toValue());
        }
        return edited.with(Value.list(written.place(), written.key(), kernels));
    }

    /** To be called after the last stream. */
    void requireAllUsed() {
        for (Edit edit : edits) {
            Setting setting = edit.setting;
            if (edit.isUsed) {
                continue;
            }
            if (setting.scope().isPresent() && edit.reached.isEmpty()) {
                throw setting.written().error(scopes.unknown(setting.scope().get()));
            }
            if (!edit.otherNames.isEmpty()) {
                throw setting.written()
                        .error("there is no " + Names.quote(edit.missingName) + " in " + setting.outer() + "; "
                                + Names.hint(edit.missingName, edit.otherNames));
            }
            throw setting.written().error("no " + (setting.isOfStream() ? "stream" : "kernel") + " here has this key");
        }
    }

    private static Fields editStream(Fields stream, Edit edit) {
        Setting setting = edit.setting;
        int dot = setting.key().indexOf('.');
        if (dot < 0) {
            edit.isUsed = true;
            return stream.with(setting.as(setting.key()));
        }
        String outer = setting.key().substring(0, dot);
        String inner = setting.key().substring(dot + 1);
        Fields mapping = stream.get(outer).map(Value::asFields).orElse(null);
        if (mapping == null || (outer.equals(StreamKeys.SIZES.name()) && !mapping.has(inner))) {
            return stream;
        }
        edit.isUsed = true;
        // Two ways to say one thing: setting either replaces both.
        List<String> pace = List.of(ArrivalKeys.RATE.name(), ArrivalKeys.PERIOD.name());
        List<String> replaced = outer.equals(StreamKeys.ARRIVALS.name()) && pace.contains(inner) ? pace : List.of();
        return stream.with(mapping.without(replaced).with(setting.as(inner)).toValue());
    }

    private Fields editKernel(Fields kernel, int stream, int index) {
        List<Edit> reaching =
                edits.stream().filter(edit -> edit.reaches(stream, index)).toList();
        // The op goes first, since it decides which of the other keys apply.
        Fields edited = write(kernel, reaching, List.of(Ops.OP.name()));
        return write(edited, reaching, Ops.keysOf(Ops.of(edited)));
    }

    private static Fields write(Fields kernel, List<Edit> reaching, List<String> accepted) {
        Fields edited = kernel;
        for (Edit edit : reaching) {
            if (accepted.contains(edit.setting.outer())) {
                edited = write(edited, edit, 0);
            }
        }
        return edited;
    }

    /**
     * The names directly inside a kernel's key are the user's own, so one that is not there is a slip. The keys at any
     * other depth are ours, and their reader checks them.
     */
    private static Fields write(Fields mapping, Edit edit, int depth) {
        List<String> path = edit.setting.path();
        String name = path.get(depth);
        if (depth == 1 && !mapping.keys().contains(name)) {
            edit.missingName = name;
            edit.otherNames.addAll(mapping.keys());
            return mapping;
        }
        if (depth == path.size() - 1) {
            edit.isUsed = true;
            return mapping.with(edit.setting.as(name));
        }
        return mapping.get(name)
                .filter(Value::isMapping)
                .map(inner ->
                        mapping.with(write(inner.asFields(), edit, depth + 1).toValue()))
                .orElse(mapping);
    }
}
