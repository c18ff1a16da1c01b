package aicsim.scenario;

/**
 * Where a kernel stands in its scenario. Both positions count from 0. Only what a {@link Scopes scope} reaches may be a
 * whole stream instead.
 */
public record Address(int stream, int kernel) {
    static final int WHOLE_STREAM = -1;

    boolean isStream() {
        return kernel == WHOLE_STREAM;
    }

    boolean covers(int otherStream, int otherKernel) {
        return stream == otherStream && (isStream() || kernel == otherKernel);
    }
}
