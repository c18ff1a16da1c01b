package aicsim.kernel.program;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A small program whose flags are mostly right, and its races by brute force: every instruction of an AI Core is a node of a
 * graph, and each pair that shares a slot is tested for a path.
 */
final class RandomProgram {
    private static final int TURNS = 5;
    private static final int SLOTS = 2;
    private static final List<String> CUBE_PIPES = List.of("mte2", "mte1", "cube", "fixpipe");
    private static final List<String> PIPES =
            List.of("mte2", "mte1", "cube", "fixpipe", "vector_mte2", "vector", "mte3");

    /** A pipe, what it does, and to which buffer. */
    private static final List<String> USES = List.of(
            "mte2 writes l1",
            "mte1 reads l1",
            "mte3 writes l1",
            "fixpipe writes ub",
            "vector_mte2 writes ub",
            "vector reads ub",
            "vector writes ub",
            "mte3 reads ub",
            "cube writes l0c",
            "fixpipe reads l0c");

    /**
     * @param verb reads, writes, set, wait or barrier
     * @param name a buffer's or a flag's
     * @param half the only vector core that runs it, or -1
     */
    private record Step(String verb, String pipe, String name, int slot, int half) {
        boolean isOnCube() {
            return CUBE_PIPES.contains(pipe);
        }

        boolean isUse() {
            return verb.equals("reads") || verb.equals("writes");
        }
    }

    /** @param unit -1 for the cube core, or a vector core */
    private record Node(Step step, int line, int unit, int slot, BitSet before) {
        boolean sharesWith(Node other) {
            return other.step.isUse()
                    && step.name.equals(other.step.name)
                    && slot == other.slot
                    && (unit == other.unit || unit < 0 || other.unit < 0);
        }
    }

    private final List<Step> steps = new ArrayList<>();
    private final Map<String, Integer> initial = new TreeMap<>();

    /** So many steps fill the slots, in the first turn alone. */
    private final int prologue;

    RandomProgram(Random random) {
        for (String use : List.of("mte2 l1", "fixpipe ub", "cube l0c")) {
            if (random.nextInt(25) > 0) {
                steps.add(new Step("writes", use.split(" ", -1)[0], use.split(" ", -1)[1], 0, -1));
                steps.add(new Step("writes", use.split(" ", -1)[0], use.split(" ", -1)[1], 1, -1));
            }
        }
        steps.add(new Step("barrier", "", "", 0, -1));
        prologue = steps.size();
        for (int count = 3 + random.nextInt(5); count > 0; count--) {
            String[] use = USES.get(random.nextInt(USES.size())).split(" ", -1);
            int half = random.nextInt(4) == 0 ? random.nextInt(2) : -1;
            order(use[0], use[2], random);
            steps.add(new Step(use[1], use[0], use[2], random.nextInt(SLOTS), half));
        }
        if (random.nextInt(4) == 0) {
            steps.add(new Step("barrier", "", "", 0, -1));
        } else {
            freeSlots(random);
        }
    }

    /** Holds each pipe back until the others that share a buffer with it have ended the last turn, or one before that. */
    private void freeSlots(Random random) {
        List<Step> uses = steps.stream().skip(prologue).filter(Step::isUse).toList();
        for (Step waiter : uses) {
            for (Step setter : uses) {
                String name = setter.pipe + "__" + waiter.pipe + "__free";
                if (waiter.name.equals(setter.name) && !initial.containsKey(name)) {
                    initial.put(name, random.nextInt(4) > 0 ? 1 : 2 + random.nextInt(2));
                    steps.add(prologue, new Step("wait", waiter.pipe, name, 0, -1));
                    steps.add(new Step("set", setter.pipe, name, 0, -1));
                }
            }
        }
    }

    /** Makes the pipe wait for the others that have used the buffer, at times by way of a third pipe, or not at all. */
    private void order(String pipe, String buffer, Random random) {
        for (String earlier : steps.stream()
                .filter(step -> step.name.equals(buffer))
                .map(Step::pipe)
                .distinct()
                .toList()) {
            String third = PIPES.get(random.nextInt(PIPES.size()));
            switch (random.nextInt(8)) {
                case 0 -> {}
                case 1, 2 -> {
                    flag(earlier, third, random);
                    flag(third, pipe, random);
                }
                default -> flag(earlier, pipe, random);
            }
        }
    }

    private void flag(String from, String to, Random random) {
        String name = from + "__" + to;
        initial.computeIfAbsent(name, unseen -> random.nextInt(10) == 0 ? 1 : 0);
        steps.add(new Step("set", from, name, 0, -1));
        steps.add(new Step("wait", to, name, 0, -1));
    }

    /** Step n is on line 6 + n for the cube core, and after those for the vector cores. */
    private int line(int step, boolean isCube) {
        return 6 + step + (isCube ? 0 : steps.size() + 1);
    }

    String yaml() {
        String flags = initial.entrySet().stream()
                .map(flag -> "%s: {from: %s, to: %s, initial: %d}"
                        .formatted(
                                flag.getKey(),
                                flag.getKey().split("__", -1)[0],
                                flag.getKey().split("__", -1)[1],
                                flag.getValue()))
                .collect(Collectors.joining(", "));
        return """
                {kernels: [{op: program, cores: 2,
                buffers: {l1: {in: l1, bytes: 1, slots: 2}, ub: {in: ub, bytes: 1, slots: 2},
                          l0c: {in: l0c, bytes: 1, slots: 2}},
                flags: {%s},
                cube: [{loop: %d, as: i, do: [
                %s]}], vector: [{loop: %d, as: i, do: [
                %s]}]}]}""".formatted(flags, TURNS, side(true), TURNS, side(false));
    }

    private String side(boolean isCube) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < steps.size(); at++) {
            Step step = steps.get(at);
            text.append(at == 0 ? "{when: i == 0, do: [" : "").append(at == prologue ? "]}," : "");
            if (step.verb.equals("barrier")) {
                text.append("{barrier: all},");
            } else if (step.isOnCube() == isCube && step.isUse()) {
                text.append("{when: %s, do: [{busy: %s, cycles: 1, %s: {%s: i + %d}}]},"
                        .formatted(
                                isCube || step.half < 0 ? "1" : "half == " + step.half,
                                step.pipe,
                                step.verb,
                                step.name,
                                step.slot));
            } else if (step.isOnCube() == isCube) {
                text.append("{%s: %s},".formatted(step.verb, step.name));
            }
            text.append('\n');
        }
        return text.toString();
    }

    /** The lines of each pair that races, and of each read of an empty slot, alone and with every write of that slot. */
    Set<Set<Integer>> races() {
        List<Node> nodes = graph();
        Set<Set<Integer>> races = new HashSet<>();
        for (int a = 0; a < nodes.size(); a++) {
            Node one = nodes.get(a);
            List<Integer> writes = new ArrayList<>();
            for (int b = 0; one.step.isUse() && b < nodes.size(); b++) {
                Node other = nodes.get(b);
                if (a != b && one.sharesWith(other) && other.step.verb.equals("writes")) {
                    writes.add(b);
                    if (!one.before.get(b) && !other.before.get(a)) {
                        races.add(Set.of(one.line, other.line));
                    }
                }
            }
            if (one.step.verb.equals("reads") && writes.stream().noneMatch(one.before::get)) {
                races.add(Set.of(one.line));
                writes.forEach(write -> races.add(Set.of(one.line, nodes.get(write).line)));
            }
        }
        return races;
    }

    /** Every edge leads forwards in the list of steps, so each node takes over all that comes before its predecessors. */
    private List<Node> graph() {
        List<Node> nodes = new ArrayList<>();
        Map<String, Integer> lastOnPipe = new HashMap<>();
        Map<String, List<Integer>> sets = new HashMap<>();
        Map<String, Integer> waits = new HashMap<>();
        int beforeBarrier = 0;
        for (int at = 0; at < TURNS * steps.size(); at++) {
            Step step = steps.get(at % steps.size());
            if (at >= steps.size() && at % steps.size() < prologue) {
                continue;
            }
            if (step.verb.equals("barrier")) {
                beforeBarrier = nodes.size();
                continue;
            }
            for (int unit : step.isOnCube() ? List.of(-1) : step.half < 0 ? List.of(0, 1) : List.of(step.half)) {
                List<Integer> predecessors = new ArrayList<>();
                predecessors.add(lastOnPipe.getOrDefault(step.pipe + unit, -1));
                for (int half : unit < 0 ? List.of(0, 1) : List.of(unit)) {
                    List<Integer> ofFlag = sets.computeIfAbsent(step.name + half, unseen -> new ArrayList<>());
                    if (step.verb.equals("set")) {
                        ofFlag.add(nodes.size());
                    } else if (step.verb.equals("wait")) {
                        int set =
                                waits.merge(step.name + half, 1, Integer::sum) - 1 - initial.getOrDefault(step.name, 0);
                        predecessors.add(set < 0 ? -1 : ofFlag.get(set));
                    }
                }
                BitSet before = new BitSet();
                before.set(0, beforeBarrier);
                predecessors.stream().filter(node -> node >= 0).forEach(node -> {
                    before.set(node);
                    before.or(nodes.get(node).before);
                });
                lastOnPipe.put(step.pipe + unit, nodes.size());
                nodes.add(new Node(
                        step,
                        line(at % steps.size(), unit < 0),
                        unit,
                        (at / steps.size() + step.slot) % SLOTS,
                        before));
            }
        }
        return nodes;
    }
}
