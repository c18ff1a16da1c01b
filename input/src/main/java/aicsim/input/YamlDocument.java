package aicsim.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.comments.CommentLine;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** YAML's node tree as {@link Value}s, with aliases and merges expanded. Scalars stay text until a key reads them. */
final class YamlDocument {
    private final String source;
    private int values;

    private YamlDocument(String source) {
        this.source = source;
    }

    static Value parse(String source, String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Documents.MAX_BYTES);
        options.setNestingDepthLimit(Documents.MAX_DEPTH);
        options.setMaxAliasesForCollections(Documents.MAX_VALUES);
        YamlDocument document = new YamlDocument(source);
        try {
            Node root = document.limited(new StreamReader(withPlainSpaces(text)), options)
                    .getSingleNode();
            if (root == null) {
                throw Place.of(source).error("the file is empty");
            }
            return document.convert(root, "", document.place(root.getStartMark()), 0);
        } catch (MarkedYAMLException e) {
            String context = e.getContextMark() == null
                    ? ""
                    : " (" + e.getContext() + " on line " + (e.getContextMark().getLine() + 1) + ")";
            throw document.place(e.getProblemMark())
                    .error("broken YAML: " + e.getProblem() + context + slipNear(e.getProblemMark(), text));
        } catch (YAMLException e) {
            throw Place.of(source).error("broken YAML: " + e.getMessage());
        }
    }

    /** Web pages and Chinese input methods give spaces that YAML takes for letters. */
    private static String withPlainSpaces(String text) {
        return text.replace('\u00a0', ' ').replace('\u3000', ' ');
    }

    /** A line that has lost its colon runs on into the next, and that is where the parser stops. */
    private static String slipNear(Mark problem, String text) {
        return text.lines()
                .limit(problem.getLine() + 1L)
                .skip(Math.max(0, problem.getLine() - 1))
                .flatMap(line -> TypingSlips.remedy(line).stream())
                .findFirst()
                .map("; "::concat)
                .orElse("");
    }

    /** A composer that stops at the limit on values before it has built them all. */
    private Composer limited(StreamReader reader, LoaderOptions options) {
        return new Composer(new ParserImpl(reader, options), new Resolver(), options) {
            private int scalars;

            @Override
            protected Node composeScalarNode(String anchor, List<CommentLine> comments) {
                Node node = super.composeScalarNode(anchor, comments);
                Documents.checkLimits(place(node.getStartMark()), 0, ++scalars / 2, Documents.MAX_VALUES);
                return node;
            }
        };
    }

    private Value convert(Node node, String key, Place place, int depth) {
        Documents.checkLimits(place, depth, ++values, Documents.MAX_VALUES);
        if (node instanceof SequenceNode sequence) {
            List<Value> items = new ArrayList<>();
            for (Node item : sequence.getValue()) {
                items.add(convert(item, key, place(item.getStartMark()), depth + 1));
            }
            return Value.list(place, key, items);
        }
        if (node instanceof MappingNode mapping) {
            return Value.mapping(place, key, entries(mapping, depth + 1));
        }
        return Value.text(place, key, node.getTag().equals(Tag.NULL) ? "" : ((ScalarNode) node).getValue());
    }

    private Map<String, Value> entries(MappingNode mapping, int depth) {
        Map<String, Value> entries = new LinkedHashMap<>();
        List<Value> merged = new ArrayList<>();
        Value previous = null;
        for (NodeTuple entry : mapping.getValue()) {
            Place place = place(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw place.error("a key must be a plain name");
            }
            Value value = convert(entry.getValueNode(), key.getValue(), place, depth);
            if (mapping.getFlowStyle() == FlowStyle.FLOW && value.isBlank() && previous != null) {
                requireWhole(previous);
            }
            previous = value;
            if (key.getTag().equals(Tag.MERGE)) {
                merged.addAll(value.isList() ? value.asList() : List.of(value));
            } else {
                Documents.putOnce(entries, value);
            }
        }
        for (Value defaults : merged) {
            defaults.asFields().values().forEach(value -> entries.putIfAbsent(value.key(), value));
        }
        return entries;
    }

    /** Inside braces a comma ends a value, even between brackets, and what follows becomes a key with no value. */
    private static void requireWhole(Value value) {
        String text = value.isText() ? value.asText() : "";
        if (text.replace(")", "").length() > text.replace("(", "").length()) {
            throw value.error(Names.quote(text) + " ends at a comma; inside { }, put a value that has one in quotes");
        }
    }

    private Place place(Mark mark) {
        return new Place(source, mark.getLine() + 1L);
    }
}
