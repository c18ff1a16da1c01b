package aicsim.llm;

import aicsim.input.KeyValues;
import java.util.List;

/**
 * A kind of layer, or the output head, on one rank.
 *
 * @param count how many such layers the model has
 * @param kernels the keys of each, in order
 * @param weightBytes of one such layer, with its quantisation scales
 */
public record Layer(String name, int count, List<KeyValues> kernels, double weightBytes) {}
