package aicsim.scenario;

/**
 * A kernel that another waits for, in the request with the same number.
 *
 * @param stream its stream's position in the scenario, from 0
 * @param kernel its position in that stream, from 0
 */
public record Tie(int stream, int kernel) {}
