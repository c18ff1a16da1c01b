package aicsim.profile;

import java.util.List;
import java.util.Optional;

/**
 * What became of an export's rows. Each is in one of the three counts.
 *
 * @param exchangesUs of the imported time, that of dispatches and combines
 * @param unselected rows of other steps or devices than those asked for
 */
public record Coverage(
        long imported, double importedUs, double exchangesUs, List<Omissions.Group> omitted, long unselected) {
    public long omittedRows() {
        return omitted.stream().mapToLong(Omissions.Group::rows).sum();
    }

    public long rows() {
        return imported + omittedRows() + unselected;
    }

    /** The durations of the selected rows, added up although streams overlap. */
    public double totalUs() {
        return omitted.stream().map(Omissions.Group::totalUs).reduce(importedUs, Double::sum);
    }

    /** Of the time outside collectives, dispatches and combines, the share that was imported; empty if there is none. */
    public Optional<Double> share() {
        double covered = importedUs - exchangesUs;
        double computing = omitted.stream()
                .filter(group -> group.kind() != Omission.Kind.COLLECTIVE)
                .map(Omissions.Group::totalUs)
                .reduce(covered, Double::sum);
        return computing > 0 ? Optional.of(covered / computing) : Optional.empty();
    }

    /** Whether anything was imported, and no row was broken. */
    public boolean isSound() {
        return imported > 0 && omitted.stream().noneMatch(Omissions.Group::isFault);
    }
}
