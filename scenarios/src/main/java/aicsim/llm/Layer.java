package aicsim.llm;

import java.util.List;
import java.util.Map;

/**
 * A kind of layer, or the output head, on one rank.
 *
 * @param count how many of it the model has
 * @param kernels the keys of each, in order
 * @param weightBytes of one of it, without quantisation scales
 */
public record Layer(String name, int count, List<Map<String, Object>> kernels, double weightBytes) {}
