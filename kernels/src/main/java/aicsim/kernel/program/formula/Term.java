package aicsim.kernel.program.formula;

/** A node of a formula's tree. A variable is a place in an array. */
sealed interface Term {
    long at(long[] values);

    Bounds within(Bounds[] bounds);

    /** A bit for the place of each variable that it uses. */
    long variables();

    /** Its nodes. */
    int size();

    /** Works out at once what can be. A fault is left for later, since a {@code when} may keep it from running. */
    static Term of(Arithmetic operation, Term left, Term right) {
        if (left instanceof Constant a && right instanceof Constant b) {
            Bounds result = operation.apply(Bounds.of(a.value()), Bounds.of(b.value()));
            if (result.isSingle()) {
                return new Constant(result.low());
            }
        }
        return new Pair(operation, left, right, left.variables() | right.variables(), left.size() + right.size() + 1);
    }

    record Constant(long value) implements Term {
        @Override
        public long at(long[] values) {
            return value;
        }

        @Override
        public Bounds within(Bounds[] bounds) {
            return Bounds.of(value);
        }

        @Override
        public long variables() {
            return 0;
        }

        @Override
        public int size() {
            return 1;
        }
    }

    record Variable(String name, int place) implements Term {
        @Override
        public long at(long[] values) {
            return values[place];
        }

        @Override
        public Bounds within(Bounds[] bounds) {
            return bounds[place];
        }

        @Override
        public long variables() {
            return 1L << place;
        }

        @Override
        public int size() {
            return 1;
        }
    }

    record Pair(Arithmetic operation, Term left, Term right, long variables, int size) implements Term {
        @Override
        public long at(long[] values) {
            return operation.apply(left.at(values), right.at(values));
        }

        @Override
        public Bounds within(Bounds[] bounds) {
            return operation.apply(left.within(bounds), right.within(bounds));
        }
    }
}
