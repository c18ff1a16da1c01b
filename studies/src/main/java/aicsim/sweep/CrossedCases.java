package aicsim.sweep;

import aicsim.input.Documents;
import aicsim.input.Fields;
import aicsim.input.Formats;
import aicsim.input.InputException;
import aicsim.input.Value;
import aicsim.scenario.Overrides;
import aicsim.scenario.Scenario;
import aicsim.scenario.ScenarioKeys;
import aicsim.scenario.ScenarioReader;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A scenario file at each point of its {@code sweep:} block. */
final class CrossedCases implements Cases {
    private static final int POINTS_TRIED = 256;

    private final Fields document;
    private final Path folder;
    private final ScenarioReader reader;
    private final SweepBlock block;
    private final ResultColumns results;

    CrossedCases(Path file, ScenarioReader reader) {
        this.document = Documents.read(file).asFields();
        this.folder = Documents.folderOf(file);
        this.reader = reader;
        Formats.checkVersion(document);
        document.allowOnly(ScenarioKeys.TABLE);
        this.block = new SweepBlock(
                document.get("sweep")
                        .orElseThrow(
                                () -> document.error("sweep", "is required; 'aicsim run' replays a plain scenario")),
                reader.overrides());
        refuseCommonMistake();
        boolean showsStreams =
                document.has("streams") || readerAt(block.point(0)).overrides().setsStreamKeys();
        this.results = document.has(ScenarioKeys.SERVE)
                ? ResultColumns.SERVED
                : new ResultColumns(showsStreams ? ScenarioReader.streamNames(document) : List.of());
    }

    /** A mistake that every point of a sample has is the file's, and is told once instead of in every row. */
    private void refuseCommonMistake() {
        LongStream sample = block.count() <= POINTS_TRIED
                ? LongStream.range(0, block.count())
                : new Random(1).longs(POINTS_TRIED, 0, block.count());
        @Nullable InputException common = null;
        for (long number : sample.toArray()) {
            try {
                scenario(block.point(number));
                return;
            } catch (InputException mistake) {
                if (common != null && !Objects.equals(common.getMessage(), mistake.getMessage())) {
                    return;
                }
                common = mistake;
            }
        }
        throw Objects.requireNonNull(common);
    }

    @Override
    public long count() {
        return block.count();
    }

    @Override
    public List<String> columns() {
        return block.keys();
    }

    @Override
    public List<String> keys() {
        return block.keys();
    }

    @Override
    public ResultColumns results() {
        return results;
    }

    @Override
    public List<String> warnings() {
        return block.keys().stream()
                .filter(key -> reader.overrides().get(key).isPresent())
                .map(key -> document.read(ScenarioKeys.SWEEP).place()
                        + ": the command line overrides the swept values of '" + key + "'")
                .toList();
    }

    /** A resolved scenario holds what it read from other files. Its chip counts even if the rest is refused. */
    @Override
    public void describeTo(Fingerprint fingerprint) {
        fingerprint.add(document.toPlain());
        block.pointsWithEveryListedValue().mapToObj(block::point).forEach(point -> {
            fingerprint.addIfReadable(
                    () -> reader.chipOf(documentAt(point), folder).toPlain());
            fingerprint.addIfReadable(() -> scenario(point).toPlain());
        });
    }

    @Override
    public void visit(PrimitiveIterator.OfLong numbers, Consumer<Iterator<Case>> visitor) {
        visitor.accept(new Iterator<>() {
            @Override
            public boolean hasNext() {
                return numbers.hasNext();
            }

            @Override
            public Case next() {
                List<Value> point = block.point(numbers.nextLong());
                String label = point.stream()
                        .map(value -> value.key() + "=" + spell(value))
                        .collect(Collectors.joining(" "));
                return new Case(label, point.stream().map(CrossedCases::spell).toList(), () -> scenario(point));
            }
        });
    }

    private Scenario scenario(List<Value> point) {
        return readerAt(point).read(documentAt(point), folder);
    }

    /** The chip goes into the document and not among the overrides, so that its path starts from the file's folder. */
    private Fields documentAt(List<Value> point) {
        return point.stream()
                .filter(CrossedCases::isChip)
                .findFirst()
                .map(document::with)
                .orElse(document);
    }

    private ScenarioReader readerAt(List<Value> point) {
        List<Value> others = point.stream().filter(value -> !isChip(value)).toList();
        return reader.with(reader.overrides().and(new Overrides(others)));
    }

    private static boolean isChip(Value value) {
        return value.key().equals("chip");
    }

    /** As {@code --set} takes it. */
    private static String spell(Value value) {
        if (value.isMapping()) {
            return value.asFields().values().stream()
                    .map(entry -> entry.key() + ": " + spell(entry))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return value.isList()
                ? value.asList().stream().map(CrossedCases::spell).collect(Collectors.joining(", ", "[", "]"))
                : value.asText();
    }
}
