package aicsim.scenario;

import aicsim.input.InputException;
import aicsim.input.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the part of a {@code --set} before its key reaches in one scenario. That is whatever has it as its name; failing
 * that, {@code STREAM.KERNEL}; failing that, positions from 1: {@code STREAM.3} is a stream's third kernel, {@code 2} the second
 * stream, and {@code 2.3} both.
 *
 * @param streams the names as they were written, before any override
 * @param kernels likewise, for each stream
 */
public record Scopes(List<String> streams, List<List<String>> kernels) {
    private static final int NAMES_SHOWN = 12;

    static Scopes of(List<StreamSpec> streams) {
        return new Scopes(
                streams.stream().map(StreamSpec::name).toList(),
                streams.stream()
                        .map(stream ->
                                stream.kernels().stream().map(KernelSpec::name).toList())
                        .toList());
    }

    /** The shortest text, such as {@code decode.up.}, that makes a kernel's key reach this kernel and no other. */
    public String prefixOfKernel(Address address) {
        if (streams.size() == 1 && kernels.get(0).size() == 1) {
            return "";
        }
        int stream = address.stream();
        int kernel = address.kernel();
        String outer = streams.get(stream);
        String inner = kernels.get(stream).get(kernel);
        List<Address> wanted = List.of(address);
        return Stream.concat(
                                Stream.of(inner, outer, outer + "." + inner)
                                        .sorted(Comparator.comparingInt(String::length)),
                                Stream.concat(
                                        Stream.of(outer + "." + (kernel + 1)),
                                        padded((stream + 1) + "." + (kernel + 1))))
                        .filter(scope ->
                                Setting.canBeScope(scope) && kernelsIn(scope).equals(wanted))
                        .findFirst()
                        .orElseThrow()
                + ".";
    }

    /** The same for a stream's key, or for a key of all its kernels. */
    public String prefixOfStream(int stream) {
        if (streams.size() == 1) {
            return "";
        }
        return Stream.concat(Stream.of(streams.get(stream)), padded(String.valueOf(stream + 1)))
                        .filter(scope -> Setting.canBeScope(scope)
                                && find(scope).contains(new Address(stream, Address.WHOLE_STREAM))
                                && find(scope).stream().allMatch(found -> found.stream() == stream))
                        .findFirst()
                        .orElseThrow()
                + ".";
    }

    /** The kernels that a scope reaches, in the file's order. */
    public List<Address> kernelsIn(String scope) {
        return find(scope).stream()
                .flatMap(found -> found.isStream() ? kernelsOf(found.stream()) : Stream.of(found))
                .distinct()
                .toList();
    }

    public List<Address> allKernels() {
        return IntStream.range(0, streams.size())
                .boxed()
                .flatMap(this::kernelsOf)
                .toList();
    }

    /** The kernel that a user means by a scope, or by none. It is refused unless there is exactly one. */
    public Address oneKernel(Optional<String> scope) {
        List<Address> found = scope.map(this::kernelsIn).orElseGet(this::allKernels);
        if (found.isEmpty()) {
            throw new InputException(unknown(scope.orElse("")));
        }
        if (found.size() > 1) {
            throw new InputException(
                    scope.map(name -> Names.quote(name) + " stands for").orElse("the scenario has")
                            + " " + found.size() + " kernels; name one of "
                            + found.stream()
                                    .limit(NAMES_SHOWN)
                                    .map(kernel -> prefixOfKernel(kernel).replaceFirst("\\.$", ""))
                                    .collect(Collectors.joining(", "))
                            + (found.size() > NAMES_SHOWN ? ", ..." : ""));
        }
        return found.get(0);
    }

    /** Why a scope reaches nothing, with the nearest that does. */
    public String unknown(String scope) {
        Set<String> names = new LinkedHashSet<>();
        Set<String> paths = new LinkedHashSet<>();
        for (int stream = 0; stream < streams.size(); stream++) {
            String name = streams.get(stream);
            names.add(name);
            names.addAll(kernels.get(stream));
            if (scope.startsWith(name + ".")) {
                kernels.get(stream).forEach(kernel -> paths.add(name + "." + kernel));
            }
        }
        return "no stream or kernel is named " + Names.quote(scope) + "; "
                + Names.hint(scope, paths.isEmpty() ? names : paths);
    }

    boolean has(String scope) {
        return !find(scope).isEmpty();
    }

    List<Address> find(String scope) {
        List<Address> named = where((stream, kernel) -> scope.equals(
                kernel == Address.WHOLE_STREAM
                        ? streams.get(stream)
                        : kernels.get(stream).get(kernel)));
        if (!named.isEmpty()) {
            return named;
        }
        List<Address> paths = where((stream, kernel) -> kernel != Address.WHOLE_STREAM
                && scope.equals(streams.get(stream) + "." + kernels.get(stream).get(kernel)));
        return paths.isEmpty() ? counted(scope).stream().toList() : paths;
    }

    private Optional<Address> counted(String scope) {
        int dot = scope.lastIndexOf('.');
        if (dot < 0) {
            return position(scope, streams.size()).map(stream -> new Address(stream, Address.WHOLE_STREAM));
        }
        String outer = scope.substring(0, dot);
        return Optional.of(streams.indexOf(outer))
                .filter(stream -> stream >= 0)
                .or(() -> position(outer, streams.size()))
                .flatMap(stream -> position(
                                scope.substring(dot + 1), kernels.get(stream).size())
                        .map(kernel -> new Address(stream, kernel)));
    }

    private static Optional<Integer> position(String text, int count) {
        return Optional.of(text)
                .filter(digits -> digits.matches("0*[1-9]\\d{0,8}"))
                .map(digits -> Integer.parseInt(digits) - 1)
                .filter(index -> index < count);
    }

    /** Names may be numbers too, and they win. Leading zeros get past them. */
    private static Stream<String> padded(String positions) {
        return Stream.iterate(positions, "0"::concat);
    }

    private Stream<Address> kernelsOf(int stream) {
        return IntStream.range(0, kernels.get(stream).size()).mapToObj(kernel -> new Address(stream, kernel));
    }

    private List<Address> where(BiPredicate<Integer, Integer> matches) {
        List<Address> found = new ArrayList<>();
        for (int stream = 0; stream < streams.size(); stream++) {
            for (int kernel = Address.WHOLE_STREAM; kernel < kernels.get(stream).size(); kernel++) {
                if (matches.test(stream, kernel)) {
                    found.add(new Address(stream, kernel));
                }
            }
        }
        return found;
    }
}
