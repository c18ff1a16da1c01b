package aicsim.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The kernels that are past their launch and have not ended, and what each of them makes of the others. */
final class Company {
    static final int ALWAYS = 0;
    static final int BEGAN_ALONE = 1;
    private static final int CROWDING = 2;
    private static final int PRESSURE = 3;
    private static final int OVERLOAD = 4;
    private static final int SIZE = 5;
    private static final int SIZE_IN_A_CROWD = 6;
    private static final int FIRST_NEIGHBOUR = 7;

    /** Past so many kernels, some share a feature. */
    private static final int NEIGHBOURS_TOLD_APART = 48;

    /** An execution. */
    abstract static class Member {
        final Solo solo;
        private final int kernel;
        private final double size;
        private boolean beganAlone;

        Member(Solo solo, Pace pace) {
            this.kernel = pace.kernel();
            this.solo = solo;
            this.size = pace.sizeOf(solo);
        }

        /** From now on its company has these features. The array is only lent. */
        abstract void meet(double[] features, long now);
    }

    private final List<Member> members = new ArrayList<>();
    private final double[] features;

    Company(int kernels) {
        features = new double[FIRST_NEIGHBOUR + Math.min(kernels, NEIGHBOURS_TOLD_APART)];
    }

    int features() {
        return features.length;
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    void join(Member member, long now) {
        member.beganAlone = members.isEmpty();
        members.add(member);
        introduce(now);
    }

    void leave(Member member, long now) {
        members.remove(member);
        introduce(now);
    }

    private void introduce(long now) {
        double pressure = 0;
        for (Member member : members) {
            pressure += member.solo.pressure();
        }
        for (Member member : members) {
            describe(member, pressure);
            member.meet(features, now);
        }
    }

    /** Rates fall ever more slowly as a crowd grows, and so does each feature rise. */
    private void describe(Member member, double pressure) {
        double crowding = 1 - 1.0 / members.size();
        double others = pressure - member.solo.pressure();
        Arrays.fill(features, 0);
        features[ALWAYS] = 1;
        features[BEGAN_ALONE] = member.beganAlone ? 1 : 0;
        features[CROWDING] = crowding;
        features[PRESSURE] = others / (1 + others);
        features[OVERLOAD] = 1 - 1 / Math.max(1, pressure);
        features[SIZE] = member.size;
        features[SIZE_IN_A_CROWD] = member.size * crowding;
        for (Member other : members) {
            if (other != member) {
                features[FIRST_NEIGHBOUR + other.kernel % NEIGHBOURS_TOLD_APART] += 1.0 / members.size();
            }
        }
    }
}
