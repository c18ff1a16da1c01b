package aicsim.cli.text;

import aicsim.input.Quantity;
import aicsim.llm.Deployment;
import aicsim.llm.Rank;
import aicsim.llm.Transformer;
import aicsim.result.Decimals;
import aicsim.result.KernelResult;
import aicsim.study.StepTime;

/** A model's time by operator, for a person. */
public final class StepTimeText {
    private StepTimeText() {}

    public static String of(StepTime step) {
        Rank rank = step.rank();
        Transformer model = rank.model();
        String active = model.hasExperts() ? ", " + billions(model.activeParameters()) + " active" : "";
        String head = Text.printable(title(rank)) + "\n" + billions(model.parameters()) + " parameters" + active
                + "; a rank holds "
                + Quantity.CAPACITY.format(step.weightBytes()) + " of weights and "
                + Quantity.CAPACITY.format(step.cacheBytes()) + " of KV cache\n\n";
        TextTable table = new TextTable("llrlrr", "operator", "kernel", "us", "bound", "model us", "share");
        for (StepTime.TimedLayer timed : step.layers()) {
            double modelUs = timed.layer().count() * timed.timeUs();
            table.add(
                    timed.layer().count() + " x " + timed.layer().name(),
                    "",
                    Decimals.micros(timed.timeUs()),
                    "",
                    Decimals.micros(modelUs),
                    Decimals.percent(modelUs / step.timeUs()));
            for (KernelResult kernel : timed.kernels()) {
                table.add(
                        "  " + kernel.name(),
                        kernel.description().summary(),
                        Decimals.micros(kernel.timeUs()),
                        kernel.bottleneck().bound(),
                        Decimals.micros(timed.modelUs(kernel)),
                        Decimals.percent(timed.modelUs(kernel) / step.timeUs()));
            }
        }
        double tokensPerSecond = (double) rank.deployment().tokens() / step.timeUs() * 1e6;
        return head + table + "\nA step takes " + KernelText.time(step.timeUs(), step.range()) + ": "
                + Decimals.fixed(tokensPerSecond, 1) + " tokens/s for each tensor-parallel group\n";
    }

    /** What was simulated, in one line. */
    public static String title(Rank rank) {
        Deployment deployment = rank.deployment();
        return (rank.model().type().isEmpty() ? "model" : rank.model().type()) + " on "
                + rank.chip().name() + ": "
                + (deployment.batch().decodes().count() > 0 ? "decode" : "prefill") + " of "
                + Text.count(deployment.tokens(), "token")
                + ", context " + deployment.batch().longest() + ", TP " + deployment.tensorRanks()
                + (rank.model().hasExperts() ? ", EP " + deployment.expertRanks() : "");
    }

    private static String billions(double parameters) {
        return Decimals.fixed(parameters / 1e9, 2) + " B";
    }
}
