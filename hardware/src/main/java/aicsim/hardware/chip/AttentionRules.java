package aicsim.hardware.chip;

import aicsim.input.Fields;
import java.util.List;

/**
 * What an implementation of attention chooses unless it is told otherwise.
 *
 * @param blockKv the keys that 128 queries meet at a time
 * @param lookahead by how many blocks the scores run ahead of the products with the values
 * @param decodeLoadTokens decode loads so many keys or values at a time, and waits for them to land before it asks for
 *     more; 0 if it keeps loads in flight
 * @param gatheredLoadTokens the same where it picks a shared KV head out of pages that hold others too
 * @param splitsPaged whether decode may split the keys of a paged cache that is not latent
 */
public record AttentionRules(
        int blockKv, int lookahead, int l1Buffers, int decodeLoadTokens, int gatheredLoadTokens, boolean splitsPaged) {
    private static final int MAX_TOKENS = 1 << 16;
    private static final int MAX_SLOTS = 8;

    static AttentionRules read(Fields section) {
        section.allowOnly(List.of(
                "block_kv", "lookahead", "l1_buffers", "decode_load_tokens", "gathered_load_tokens", "splits_paged"));
        return new AttentionRules(
                section.require("block_kv").asInt(Family.CUBE_BLOCK, MAX_TOKENS),
                section.require("lookahead").asInt(0, MAX_SLOTS),
                section.require("l1_buffers").asInt(1, MAX_SLOTS),
                section.require("decode_load_tokens").asInt(0, MAX_TOKENS),
                section.require("gathered_load_tokens").asInt(0, MAX_TOKENS),
                section.require("splits_paged").asBoolean());
    }
}
