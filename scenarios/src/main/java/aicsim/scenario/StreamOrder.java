package aicsim.scenario;

import aicsim.input.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that streams have names of their own, and that {@code after} lets every one of them start. */
final class StreamOrder {
    private final Map<String, StreamSpec> byName = new LinkedHashMap<>();
    private final Set<String> canStart = new HashSet<>();
    private final List<String> path = new ArrayList<>();

    private StreamOrder() {}

    static void check(List<StreamSpec> streams) {
        StreamOrder order = new StreamOrder();
        for (StreamSpec stream : streams) {
            StreamSpec earlier = order.byName.putIfAbsent(stream.name(), stream);
            if (earlier != null) {
                throw stream.keys()
                        .error(
                                StreamKeys.NAME,
                                "duplicate stream name " + Names.quote(stream.name()) + "; the first is at "
                                        + earlier.keys().place());
            }
        }
        streams.forEach(order::visit);
    }

    private void visit(StreamSpec stream) {
        if (canStart.contains(stream.name())) {
            return;
        }
        path.add(stream.name());
        for (String name : stream.after()) {
            StreamSpec earlier = byName.get(name);
            if (earlier == null) {
                throw stream.keys()
                        .error(
                                StreamKeys.AFTER,
                                "no stream " + Names.quote(name) + "; " + Names.hint(name, byName.keySet()));
            }
            if (path.contains(name)) {
                String cycle = String.join(" after ", path.subList(path.indexOf(name), path.size())) + " after " + name;
                throw stream.keys().error(StreamKeys.AFTER, "the streams wait for each other in a cycle: " + cycle);
            }
            visit(earlier);
        }
        path.remove(path.size() - 1);
        canStart.add(stream.name());
    }
}
