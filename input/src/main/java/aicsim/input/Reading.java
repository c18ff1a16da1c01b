package aicsim.input;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Notes which of the written keys take effect while one input is read. A key that no reader asks for becomes a warning
 * by itself, so none can be dropped unnoticed; a reader that knows why says so with {@link Fields#setAside}.
 *
 * <p>The notes are kept here, and not in the values, which many cases share. A reading belongs to one thread, and
 * notes nothing more once it has ended.
 */
public final class Reading {
    private static final String NO_REASON = "here";

    /** A key on a line. It can reach many mappings, as that of a {@code --set} does, and has to act in only one. */
    private record Written(Place place, String name) {
        /** A record's own takes Java tens of milliseconds to link, which every command would wait for. */
        @Override
        public int hashCode() {
            return 31 * Long.hashCode(place.line()) + name.hashCode();
        }
    }

    private static final class Note {
        final Written key;
        boolean asked;

        @Nullable
        String whyNot;

        Note(Written key) {
            this.key = key;
        }

        boolean acts() {
            return asked && whyNot == null;
        }
    }

    /** The notes on one mapping. */
    final class Page {
        private final Map<String, Note> byKey = new HashMap<>();

        void add(Value value) {
            if (!ended && !value.isBlank()) {
                byKey.computeIfAbsent(value.key(), key -> note(value.place(), value.writtenKey()));
            }
        }

        /** Returns the value, with the mappings inside it tracked too. */
        Value hand(Value value) {
            Note note = ended ? null : byKey.get(value.key());
            if (note == null) {
                return value;
            }
            note.asked = true;
            return value.trackedBy(Reading.this);
        }

        void setAside(String key, String why) {
            Note note = ended ? null : byKey.get(key);
            if (note != null) {
                note.whyNot = why;
            }
        }
    }

    private final List<Note> notes = new ArrayList<>();
    private boolean ended;

    /** The same fields, which tell this reading what is asked of them and of the mappings inside them. */
    public Fields track(Fields fields) {
        return ended ? fields : fields.notedOn(new Page());
    }

    /** Notes a setting that no reader of a tracked mapping has asked for. It acts unless there is a reason why not. */
    public void judge(Place place, String name, Optional<String> whyNot) {
        Note note = note(place, name);
        note.asked = true;
        note.whyNot = whyNot.orElse(null);
    }

    /** Ends the reading. */
    public Warnings end() {
        Set<Written> acting =
                notes.stream().filter(Note::acts).map(note -> note.key).collect(Collectors.toSet());
        Set<Written> explained = notes.stream()
                .filter(note -> note.whyNot != null)
                .map(note -> note.key)
                .collect(Collectors.toSet());
        Warnings.Builder warnings = new Warnings.Builder();
        for (Note note : notes) {
            if (acting.contains(note.key)) {
                warnings.acted(note.key.place(), note.key.name());
            } else if (note.whyNot != null || !explained.contains(note.key)) {
                warnings.ignored(note.key.place(), note.key.name(), Objects.requireNonNullElse(note.whyNot, NO_REASON));
            }
        }
        ended = true;
        notes.clear();
        return warnings.build();
    }

    private Note note(Place place, String name) {
        Note note = new Note(new Written(place, name));
        notes.add(note);
        return note;
    }
}
