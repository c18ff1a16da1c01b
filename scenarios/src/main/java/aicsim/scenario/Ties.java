package aicsim.scenario;

import aicsim.input.Names;
import aicsim.input.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which kernels of a scenario wait for which, by their {@code waits_for}. */
public final class Ties {
    private final List<StreamSpec> streams;
    private final Map<KernelSpec, List<Address>> awaited = new HashMap<>();

    /** By {@code STREAM.KERNEL}. Names may have dots and need not be unique, so one spelling can fit several. */
    private final Map<String, List<Address>> byName = new HashMap<>();

    Ties(List<StreamSpec> streams) {
        this.streams = streams;
        for (StreamSpec stream : streams) {
            for (KernelSpec kernel : stream.kernels()) {
                if (!kernel.waitsFor().isEmpty()) {
                    awaited.put(kernel, read(stream, kernel));
                }
            }
        }
    }

    /** The kernels that this one waits for. */
    public List<Address> of(KernelSpec kernel) {
        return awaited.getOrDefault(kernel, List.of());
    }

    public boolean isEmpty() {
        return awaited.isEmpty();
    }

    String name(Address tie) {
        StreamSpec stream = streams.get(tie.stream());
        return stream.name() + "." + stream.kernels().get(tie.kernel()).name();
    }

    private List<Address> read(StreamSpec stream, KernelSpec kernel) {
        Set<Address> ties = new LinkedHashSet<>();
        for (Value written : kernel.waitsFor()) {
            Address tie = find(written);
            StreamSpec other = streams.get(tie.stream());
            if (other.arrivals().count() < stream.arrivals().count()) {
                throw written.error(Names.quote(stream.name()) + " has "
                        + stream.arrivals().count() + " requests and " + Names.quote(other.name()) + " only "
                        + other.arrivals().count() + ", so the last would wait for ever");
            }
            ties.add(tie);
        }
        return List.copyOf(ties);
    }

    private Address find(Value written) {
        if (byName.isEmpty()) {
            index();
        }
        String name = Names.composed(written.asText());
        List<Address> found = byName.get(name);
        if (found == null) {
            List<String> known = byName.keySet().stream().sorted().toList();
            throw written.error("no kernel " + Names.quote(name) + "; write STREAM.KERNEL; " + Names.hint(name, known));
        }
        if (found.size() > 1) {
            throw written.error(found.size() + " kernels are called " + Names.quote(name) + "; give each its own name");
        }
        return found.get(0);
    }

    private void index() {
        for (int stream = 0; stream < streams.size(); stream++) {
            for (int kernel = 0; kernel < streams.get(stream).kernels().size(); kernel++) {
                Address tie = new Address(stream, kernel);
                byName.computeIfAbsent(Names.composed(name(tie)), name -> new ArrayList<>())
                        .add(tie);
            }
        }
    }
}
