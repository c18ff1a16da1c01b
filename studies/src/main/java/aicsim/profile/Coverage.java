package aicsim.profile;

import java.util.List;

/**
 * What became of an export's rows. Each is in one of the three counts.
 *
 * @param unselected rows of other steps or devices than those asked for
 */
public record Coverage(long imported, double importedUs, List<Omissions.Group> omitted, long unselected) {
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

    /** Whether anything was imported, and no row was broken. */
    public boolean isSound() {
        return imported > 0 && omitted.stream().noneMatch(Omissions.Group::isFault);
    }
}
