package aicsim.profile;

import aicsim.input.Place;
import java.util.Optional;

/** What labels a row of an export, whether or not it can be imported. What the export lacks is empty. */
public record TaskLabel(
        Place place, String name, String type, String device, String step, String stream, Optional<Double> startUs) {
    static TaskLabel read(Cells cells) {
        return new TaskLabel(
                cells.row().place(),
                cells.text(Column.NAME),
                cells.text(Column.TYPE),
                cells.id(Column.DEVICE),
                cells.id(Column.STEP),
                cells.id(Column.STREAM),
                cells.numberIfReadable(Column.START));
    }
}
