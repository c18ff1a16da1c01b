package aicsim.kernel.collective;

/**
 * What one rank has to exchange.
 *
 * @param bytes the whole buffer, which has a chunk for each rank
 * @param tokenBytes in a dispatch or combine, the size of one token, each copy of which is sent by itself; or else 0
 */
record Message(String summary, Exchange exchange, long bytes, long inputBytes, long outputBytes, long tokenBytes) {
    boolean isRouted() {
        return tokenBytes > 0;
    }
}
