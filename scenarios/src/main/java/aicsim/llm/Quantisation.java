package aicsim.llm;

import aicsim.hardware.Ints;
import aicsim.hardware.chip.DataType;
import aicsim.input.InputException;
import aicsim.input.Names;
import aicsim.input.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a projection is stored and multiplied.
 *
 * @param inputs what Cube multiplies in; the activations are quantised first if it is below 16 bits
 * @param isStatic the activations' scales are stored, and not found for each token
 */
record Quantisation(DataType inputs, DataType weights, boolean isStatic, Scales scales) {
    /** Such as W8A8, W4A8_DYNAMIC or W8A8_MXFP8. */
    private static final Pattern WIDTHS = Pattern.compile("w(4|8)a(4|8|16)(?!\\d)(.*)");

    /** A weight matrix has a scale of so many bytes for each block of so many outputs by so many inputs. */
    record Scales(int outputs, int inputs, double bytes) {
        static final int WHOLE = Integer.MAX_VALUE;
        static final Scales NONE = new Scales(WHOLE, WHOLE, 0);
        static final Scales BY_CHANNEL = new Scales(1, WHOLE, Float.BYTES);
        static final Scales MX = new Scales(1, 32, 1);
        static final Scales NVFP4 = new Scales(1, 16, 1);
        static final int USUAL_GROUP = 128;

        static Scales byGroup(int inputs) {
            return new Scales(1, inputs > 0 ? inputs : WHOLE, Short.BYTES);
        }

        static Scales usualFor(DataType weights) {
            if (weights.isMicroscaled()) {
                return MX;
            }
            return weights.bits() >= Short.SIZE ? NONE : weights == DataType.INT4 ? byGroup(USUAL_GROUP) : BY_CHANNEL;
        }
    }

    static Quantisation of(DataType inputs, DataType weights) {
        return new Quantisation(inputs, weights, false, Scales.usualFor(weights));
    }

    static Quantisation none(DataType type) {
        return of(type, type);
    }

    /** A scheme as ModelSlim, MindIE and Model Optimizer name it. */
    static Quantisation named(Value written, DataType activations) {
        String name = Names.lower(written.asText());
        Matcher widths = WIDTHS.matcher(name);
        if (widths.matches()) {
            String variant = widths.group(3);
            boolean isMx = variant.contains("mxfp");
            DataType inputs = widths.group(2).equals("16") ? activations : type(widths.group(2), isMx);
            return of(inputs, type(widths.group(1), isMx)).staticIf(!isMx && !variant.contains("dynamic"));
        }
        return switch (name) {
            case "fp8" -> none(DataType.FP8).staticIf(true).with(Scales.NONE);
            case "fp8_per_channel_per_token" -> none(DataType.FP8);
            case "fp8_pb_wo" -> none(DataType.FP8).with(new Scales(128, 128, Float.BYTES));
            case "int8_sq" -> none(DataType.INT8).staticIf(true);
            case "mxfp8" -> none(DataType.MXFP8);
            case "mxfp4" -> none(DataType.MXFP4);
            case "nvfp4", "nvfp4_awq" -> none(DataType.MXFP4).with(Scales.NVFP4);
            default -> throw unknown(written);
        };
    }

    static InputException unknown(Value written) {
        return written.error(
                "the types of " + Names.quote(written.asText()) + " are not known; give --dtype or --weight-dtype");
    }

    Quantisation with(Scales other) {
        return new Quantisation(inputs, weights, isStatic, other);
    }

    Quantisation staticIf(boolean stored) {
        return new Quantisation(inputs, weights, stored && quantisesInputs(), scales);
    }

    boolean quantisesInputs() {
        return inputs.bits() < Short.SIZE;
    }

    boolean quantisesWeights() {
        return weights.bits() < Short.SIZE;
    }

    /** Of a matrix with {@code n} outputs and {@code k} inputs, and its scales. */
    double bytes(long n, long k) {
        long blocks = Ints.ceilDiv(n, scales.outputs) * Ints.ceilDiv(k, scales.inputs);
        return (double) weights.bytes(n * k) + (double) blocks * scales.bytes;
    }

    private static DataType type(String bits, boolean isMx) {
        if (bits.equals("4")) {
            return isMx ? DataType.MXFP4 : DataType.INT4;
        }
        return isMx ? DataType.MXFP8 : DataType.INT8;
    }
}
