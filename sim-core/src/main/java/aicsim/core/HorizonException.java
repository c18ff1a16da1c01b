package aicsim.core;

/** The run would go past {@link Picos#HORIZON}. */
public final class HorizonException extends RuntimeException {
    HorizonException() {
        super("the run would take more than the limit of 10 days of simulated time; check the rates and their units");
    }
}
