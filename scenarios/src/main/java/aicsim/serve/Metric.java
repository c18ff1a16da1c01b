package aicsim.serve;

import java.util.List;

/** A latency of a served model, as {@code vllm bench serve} defines it. */
public enum Metric {
    /** From sending a request to its first token. */
    TTFT,
    /** The rest of a request's time, for each further token. */
    TPOT,
    /** From one token to the next, over all requests. */
    ITL,
    /** From sending a request to its last token. */
    E2E;

    /** Those of which a request has one value. */
    public static final List<Metric> OF_A_REQUEST = List.of(TTFT, TPOT, E2E);
}
