package aicsim.serve.request;

import java.util.Map;
import java.util.Random;

/** What the requests are, whatever the pace at which they are sent. */
sealed interface RequestSource permits GeneratedRequests, RecordedRequests {
    int count();

    /** From the first recorded arrival to the last; 0 without times. */
    long spanNanos();

    /** When a request was recorded, from the first. */
    long nanos(int number);

    /** Ask for each in turn, since lengths may be drawn. */
    Request request(int number, double arrivalSeconds, Random lengths);

    boolean isRandom();

    /** Such as "2,000 recorded requests". */
    String summary();

    Map<String, Object> toPlain();
}
