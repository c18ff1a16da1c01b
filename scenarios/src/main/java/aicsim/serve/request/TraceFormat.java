package aicsim.serve.request;

import aicsim.table.Header;
import java.util.Optional;

/** The published traces whose times are bare numbers, in a unit that only their publishers state. */
enum TraceFormat {
    VIDUR("Vidur", "s"),
    BURST_GPT("BurstGPT", "s"),
    BAILIAN("Qwen-Bailian", "s"),
    MOONCAKE("Mooncake", "ms");

    static final int BAILIAN_BLOCK = 16;
    static final int MOONCAKE_BLOCK = 512;

    final String title;
    final String unit;

    TraceFormat(String title, String unit) {
        this.title = title;
        this.unit = unit;
    }

    /** Bailian has all of Mooncake's keys, so Mooncake is known by its blocks and its whole milliseconds too. */
    static Optional<TraceFormat> of(Header header, int tokensPerId, boolean hasFractions) {
        if (header.has("arrived_at") && header.has("num_prefill_tokens")) {
            return Optional.of(VIDUR);
        }
        if (header.has("timestamp") && header.has("request_tokens") && header.has("response_tokens")) {
            return Optional.of(BURST_GPT);
        }
        if (isBailian(header)) {
            return Optional.of(BAILIAN);
        }
        boolean isMooncake = hasMooncakeKeys(header) && tokensPerId == MOONCAKE_BLOCK && !hasFractions;
        return isMooncake ? Optional.of(MOONCAKE) : Optional.empty();
    }

    static boolean isBailian(Header header) {
        return hasMooncakeKeys(header) && header.has("chat_id");
    }

    private static boolean hasMooncakeKeys(Header header) {
        return header.has("timestamp") && header.has("input_length") && header.has("output_length");
    }
}
