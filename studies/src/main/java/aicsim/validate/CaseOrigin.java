package aicsim.validate;

import aicsim.input.Place;

/**
 * Where a case came from.
 *
 * @param number its position among all cases of the run, from 1
 * @param id empty if it has none
 */
public record CaseOrigin(int number, Place place, String id) {
    /** What a person calls it. */
    public String label() {
        return id.isEmpty() ? place.toString() : id;
    }
}
