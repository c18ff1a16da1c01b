package aicsim.result;

import aicsim.core.stats.Latencies;
import aicsim.hardware.memory.Resource;
import java.util.Map;

/**
 * What the other streams do to one.
 *
 * @param aloneUs the stream's last completion when it shares nothing
 * @param aloneLatency its request latency then
 * @param slowdown mean request latency, shared over alone
 * @param addedUs mean latency that sharing each resource adds; the parts add up to the whole difference.
 *     Empty if the causes were not studied.
 */
public record Interference(double aloneUs, Latencies aloneLatency, double slowdown, Map<Resource, Double> addedUs) {}
