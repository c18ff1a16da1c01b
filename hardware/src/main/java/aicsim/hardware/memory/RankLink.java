package aicsim.hardware.memory;

/**
 * A way to the other ranks. Collectives that name equal ones share one.
 *
 * @param name empty unless the scenario gives one
 * @param bytesPerSecond what it can sustain each way
 */
public record RankLink(String name, double bytesPerSecond) {}
