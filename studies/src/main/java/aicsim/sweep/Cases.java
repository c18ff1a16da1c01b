package aicsim.sweep;

import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;

/** Where a sweep's cases come from. They are numbered from 0, and made only when asked for. */
sealed interface Cases permits TableCases, CrossedCases {
    long count();

    /** The names of a case's cells. */
    List<String> columns();

    /** Those of the columns that change the scenario. */
    List<String> keys();

    ResultColumns results();

    List<String> warnings();

    /** Adds all that the cases depend on, apart from the command line. */
    void describeTo(Fingerprint fingerprint);

    /** Lends an iterator over the cases of these numbers, which ascend. */
    void visit(PrimitiveIterator.OfLong numbers, Consumer<Iterator<Case>> visitor);
}
