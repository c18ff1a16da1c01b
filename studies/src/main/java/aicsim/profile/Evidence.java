package aicsim.profile;

import aicsim.hardware.chip.Chip;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What is known of a row besides its cells: the chip, what the user gave, and what the rows before it showed. */
final class Evidence {
    /** An experts' buffer of so many rows, and how many of them are in use. */
    record Buffer(long rows, long used) {}

    /** A dispatch among so many ranks, and the buffer that it filled. */
    record Dispatch(Buffer buffer, long ranks) {}

    private final Chip chip;
    private final GivenWork given;
    private boolean kvLenWasNeeded;
    private boolean expertRowsWereNeeded;
    private Optional<Dispatch> dispatch = Optional.empty();
    private Optional<Buffer> multiplied = Optional.empty();
    private Optional<TaskOperand> product = Optional.empty();

    Evidence(Chip chip, GivenWork given) {
        this.chip = chip;
        this.given = given;
    }

    Chip chip() {
        return chip;
    }

    Optional<Long> givenKvLen() {
        kvLenWasNeeded = true;
        return given.kvLen();
    }

    Optional<Long> givenExpertRows() {
        expertRowsWereNeeded = true;
        return given.expertRows();
    }

    /** A warning for each thing that was given, and that no row needed. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (given.kvLen().isPresent() && !kvLenWasNeeded) {
            warnings.add("--kv-len has no effect, since no row attends to a KV cache");
        }
        if (given.expertRows().isPresent() && !expertRowsWereNeeded) {
            warnings.add("--expert-rows has no effect, since no row works on an experts' buffer");
        }
        return warnings;
    }

    void dispatched(Dispatch latest) {
        dispatch = Optional.of(latest);
        multiplied = Optional.empty();
    }

    /** The last dispatch, if its buffer has so many rows. */
    Optional<Dispatch> dispatchInto(long rows) {
        return dispatch.filter(last -> last.buffer.rows == rows);
    }

    void multiplied(Buffer latest) {
        multiplied = Optional.of(latest);
    }

    /** The rows in use of such a buffer, as the last grouped matmul or else the last dispatch had them. */
    Optional<Long> rowsInUse(long rows) {
        return multiplied
                .filter(buffer -> buffer.rows == rows)
                .or(() -> dispatchInto(rows).map(Dispatch::buffer))
                .map(Buffer::used);
    }

    void produced(TaskOperand output) {
        product = Optional.of(output);
    }

    /** The output of the last matmul. */
    Optional<TaskOperand> product() {
        return product;
    }
}
