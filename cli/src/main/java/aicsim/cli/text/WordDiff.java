package aicsim.cli.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.text.diff.CommandVisitor;
import org.apache.commons.text.diff.StringsComparator;

/** The places where two long texts differ, each with a little around it, as {@code bytes=[-1024-]{+2048+}}. */
final class WordDiff {
    /** A very long word is taken in pieces, so that a change at its end shows. */
    private static final Pattern WORD = Pattern.compile("(?s)[\\p{L}\\p{N}_.]{1,20}|.");

    /** Aligning takes time by the square. Past this, all from the first difference to the last is one place. */
    private static final int MAX_WORDS_ALIGNED = 20_000;

    private static final int CONTEXT = 24;
    private static final int LONGEST_CHANGE = 60;

    /** Words from {@code from} up to {@code to} give way to those from {@code newFrom} up to {@code newTo}. */
    private record Edit(int from, int to, int newFrom, int newTo) {}

    private WordDiff() {}

    static List<String> of(String before, String after) {
        List<String> old = words(before);
        List<String> now = words(after);
        int shorter = Math.min(old.size(), now.size());
        int head = 0;
        while (head < shorter && old.get(head).equals(now.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && old.get(old.size() - 1 - tail).equals(now.get(now.size() - 1 - tail))) {
            tail++;
        }
        Edit whole = new Edit(head, old.size() - tail, head, now.size() - tail);
        List<Edit> edits =
                Math.max(whole.to, whole.newTo) - head > MAX_WORDS_ALIGNED ? List.of(whole) : align(old, now, whole);
        return edits.stream().map(edit -> show(old, now, edit)).toList();
    }

    private static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }

    /** The library compares characters, so each distinct word stands as one. */
    private static List<Edit> align(List<String> old, List<String> now, Edit whole) {
        Map<String, Character> codes = new HashMap<>();
        Edits edits = new Edits(whole.from);
        new StringsComparator(
                        encode(old.subList(whole.from, whole.to), codes),
                        encode(now.subList(whole.newFrom, whole.newTo), codes))
                .getScript()
                .visit(edits);
        return edits.all;
    }

    private static String encode(List<String> words, Map<String, Character> codes) {
        StringBuilder text = new StringBuilder();
        words.forEach(word -> text.append(codes.computeIfAbsent(word, unseen -> (char) codes.size())));
        return text.toString();
    }

    private static String show(List<String> old, List<String> now, Edit edit) {
        String lead = String.join("", now.subList(Math.max(0, edit.newFrom - CONTEXT - 1), edit.newFrom));
        String trail = String.join("", now.subList(edit.newTo, Math.min(now.size(), edit.newTo + CONTEXT + 1)));
        String line = shorten(lead, 0, CONTEXT)
                + marked("[-", old.subList(edit.from, edit.to), "-]")
                + marked("{+", now.subList(edit.newFrom, edit.newTo), "+}")
                + shorten(trail, CONTEXT, 0);
        return Text.printable(line.replace("\n", "\\n").replace("\t", "\\t"));
    }

    private static String marked(String open, List<String> words, String close) {
        return words.isEmpty()
                ? ""
                : open + shorten(String.join("", words), LONGEST_CHANGE / 2, LONGEST_CHANGE / 2) + close;
    }

    /** Keeps so many characters at the start and at the end. */
    private static String shorten(String text, int start, int end) {
        return text.codePointCount(0, text.length()) <= start + end
                ? text
                : text.substring(0, text.offsetByCodePoints(0, start)) + "..."
                        + text.substring(text.offsetByCodePoints(text.length(), -end));
    }

    /** Joins the library's single steps. Changes that are only a space or a comma apart are one. */
    private static final class Edits implements CommandVisitor<Character> {
        private final List<Edit> all = new ArrayList<>();
        private int old;
        private int now;

        Edits(int start) {
            old = start;
            now = start;
        }

        @Override
        public void visitKeepCommand(Character word) {
            old++;
            now++;
        }

        @Override
        public void visitDeleteCommand(Character word) {
            add(new Edit(old, old + 1, now, now));
        }

        @Override
        public void visitInsertCommand(Character word) {
            add(new Edit(old, old, now, now + 1));
        }

        private void add(Edit step) {
            int last = all.size() - 1;
            Edit start = last >= 0 && step.from - all.get(last).to <= 2 ? all.remove(last) : step;
            all.add(new Edit(start.from, step.to, start.newFrom, step.newTo));
            old = step.to;
            now = step.newTo;
        }
    }
}
