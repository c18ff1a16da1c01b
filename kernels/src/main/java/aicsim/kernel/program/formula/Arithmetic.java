package aicsim.kernel.program.formula;

/** The operations of a formula, on two numbers and on their bounds. */
enum Arithmetic {
    PLUS("+"),
    MINUS("-"),
    TIMES("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    EQUAL("=="),
    UNEQUAL("!="),
    LESS("<"),
    AT_MOST("<="),
    MORE(">"),
    AT_LEAST(">="),
    MIN("min"),
    MAX("max"),
    CEIL_DIV("ceil_div");

    final String symbol;

    Arithmetic(String symbol) {
        this.symbol = symbol;
    }

    /** Throws {@link ArithmeticException} in place of a wrong answer. */
    long apply(long a, long b) {
        return switch (this) {
            case PLUS -> Math.addExact(a, b);
            case MINUS -> Math.subtractExact(a, b);
            case TIMES -> Math.multiplyExact(a, b);
            case DIVIDE -> b == -1 ? Math.negateExact(a) : Math.floorDiv(a, b);
            case REMAINDER -> Math.floorMod(a, b);
            case EQUAL -> a == b ? 1 : 0;
            case UNEQUAL -> a != b ? 1 : 0;
            case LESS -> a < b ? 1 : 0;
            case AT_MOST -> a <= b ? 1 : 0;
            case MORE -> a > b ? 1 : 0;
            case AT_LEAST -> a >= b ? 1 : 0;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case CEIL_DIV -> DIVIDE.apply(a, b) + (Math.floorMod(a, b) == 0 ? 0 : 1);
        };
    }

    /** Bounds that hold every result, and perhaps more. */
    Bounds apply(Bounds a, Bounds b) {
        if (a.isUnknown() || b.isUnknown() || (divides() && b.meets(Bounds.of(0)))) {
            return Bounds.UNKNOWN;
        }
        if ((this == EQUAL || this == UNEQUAL) && a.meets(b) && !(a.isSingle() && b.isSingle())) {
            return new Bounds(0, 1);
        }
        if (this == REMAINDER && !(b.isSingle() && DIVIDE.apply(a, b).isSingle())) {
            return b.low() > 0 ? new Bounds(0, b.high() - 1) : new Bounds(b.low() + 1, 0);
        }
        return atCorners(a, b);
    }

    boolean divides() {
        return this == DIVIDE || this == REMAINDER || this == CEIL_DIV;
    }

    /** For a result that moves only one way with each operand. */
    private Bounds atCorners(Bounds a, Bounds b) {
        try {
            long first = apply(a.low(), b.low());
            long second = apply(a.low(), b.high());
            long third = apply(a.high(), b.low());
            long fourth = apply(a.high(), b.high());
            return new Bounds(
                    Math.min(Math.min(first, second), Math.min(third, fourth)),
                    Math.max(Math.max(first, second), Math.max(third, fourth)));
        } catch (ArithmeticException overflow) {
            return Bounds.UNKNOWN;
        }
    }
}
