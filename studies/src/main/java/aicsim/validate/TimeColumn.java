package aicsim.validate;

import aicsim.input.Names;
import aicsim.table.Header;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The column of a table that has its measured times.
 *
 * @param name as a row is asked for it
 * @param microsPerUnit what one in a cell stands for
 */
record TimeColumn(String name, String unit, double microsPerUnit) {
    static final TimeColumn PROPER = new TimeColumn(Tables.MEASURED, "us", 1);

    /** A sweep writes its simulated times under this name, so it is never taken for a measurement. */
    static final String SIMULATED = Header.fold("time_us");

    private static final Map<String, Double> MICROS_PER_UNIT =
            Map.of("ns", 1e-3, "us", 1.0, "µs", 1.0, "μs", 1.0, "ms", 1e3, "s", 1e6, "sec", 1e6);
    private static final Pattern TIME = Pattern.compile(
            "(?:measured|(?:measured|actual|task|kernel|exec|execution|elapsed|avg|average|mean|median)?[ _-]*"
                    + "(?:duration|latency|run[ _-]?time|times?|elapsed|耗时|时延))"
                    + "(?:[ _/(\\[（-]*(?<unit>[nuµμm]s|(?<![a-z])s(?:ec)?)[)\\]）]?)?");

    /** Ours or, failing that, the only one that is named as a time with its unit. */
    static Optional<TimeColumn> in(Header header) {
        if (header.has(Tables.MEASURED)) {
            return Optional.of(PROPER);
        }
        List<TimeColumn> others =
                header.names().stream().flatMap(name -> named(name).stream()).toList();
        return others.size() == 1 ? Optional.of(others.get(0)) : Optional.empty();
    }

    /** With a unit or without. */
    static boolean isNamedAsTime(String name) {
        return TIME.matcher(Names.lower(name)).matches();
    }

    private static Optional<TimeColumn> named(String name) {
        Matcher time = TIME.matcher(Names.lower(name));
        String unit = time.matches() && !Header.fold(name).equals(SIMULATED) ? time.group("unit") : null;
        return Optional.ofNullable(unit)
                .map(known -> new TimeColumn(name, known, Objects.requireNonNull(MICROS_PER_UNIT.get(known))));
    }
}
