package aicsim.api;

/** A scenario that cannot run. The message names the place and the cause, as on the command line. */
public final class SimulationException extends RuntimeException {
    SimulationException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
