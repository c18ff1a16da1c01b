package aicsim.tune;

/**
 * How much of a matmul's tilings a search covered, on an idle chip.
 *
 * @param partitions the legal ways to divide the work that were considered; each has several buffer layouts
 * @param pruned the partitions that their lower bound ruled out
 * @param unfinished the partitions that the budget did not reach, or not with every buffer layout
 * @param lowerBoundUs no tiling of any partition is faster, simulated or not
 * @param fastestUs the best time that was found
 */
public record CutCoverage(int partitions, int pruned, int unfinished, double lowerBoundUs, double fastestUs) {}
