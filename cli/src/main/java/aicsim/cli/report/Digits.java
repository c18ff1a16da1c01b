package aicsim.cli.report;

import java.math.BigDecimal;
import java.math.MathContext;

/** Rounds the numbers of long series, which would otherwise fill the page with digits that nobody sees. */
final class Digits {
    private static final MathContext SHOWN = new MathContext(5);

    private Digits() {}

    static double shown(double value) {
        return new BigDecimal(value).round(SHOWN).doubleValue();
    }
}
