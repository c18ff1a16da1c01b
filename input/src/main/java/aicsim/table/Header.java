package aicsim.table;

import aicsim.input.Names;
import aicsim.input.Place;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A table's column names. Look-ups ignore case, spaces, hyphens and underscores: {@code Base M} is {@code base_m}. */
public final class Header {
    private static final Pattern IGNORED = Pattern.compile("[\\h\\v_\\-\\uFEFF]+");

    private final Place place;
    private final List<String> names;
    private final char separator;
    private final List<String> folded;
    private final Map<String, Integer> found = new ConcurrentHashMap<>();

    /** Empty names at the end, which a trailing comma leaves, are no columns. */
    public Header(Place place, List<String> names, char separator) {
        int count = names.size();
        while (count > 0 && names.get(count - 1).isEmpty()) {
            count--;
        }
        this.place = place;
        this.names = List.copyOf(names.subList(0, count));
        this.separator = separator;
        this.folded = this.names.stream().map(Header::fold).toList();
    }

    /** Names that fold alike are the same column. */
    public static String fold(String name) {
        return IGNORED.matcher(Names.lower(name))
                .replaceAll("")
                .replace('（', '(')
                .replace('）', ')');
    }

    public Place place() {
        return place;
    }

    /** As written, in the file's order. */
    public List<String> names() {
        return names;
    }

    public char separator() {
        return separator;
    }

    public boolean has(String name) {
        return folded.contains(fold(name));
    }

    /** The position of a column, or -1. Two columns of one name are an error only when somebody asks for them. */
    public int indexOf(String name) {
        return found.computeIfAbsent(name, this::search);
    }

    private int search(String name) {
        int first = folded.indexOf(fold(name));
        int last = folded.lastIndexOf(fold(name));
        if (first != last) {
            throw place.error("columns " + (first + 1) + " and " + (last + 1) + " are both " + Names.quote(name)
                    + "; rename or remove one");
        }
        return first;
    }
}
