package aicsim.llm;

/**
 * A mixture of experts.
 *
 * @param layers how many of the model's layers have it
 * @param width the inner width of one expert
 * @param sharedWidth that of all the shared experts together; 0 if there are none
 */
public record Experts(int layers, int count, int perToken, int width, long sharedWidth) {
    /** How many of a rank's {@code experts} get at least one token, on average, if every token picks at random. */
    int activeAmong(int experts, long tokens) {
        double idle = StrictMath.pow(1 - (double) perToken / count, (double) tokens);
        return (int) Math.max(1, Math.round(experts * (1 - idle)));
    }
}
