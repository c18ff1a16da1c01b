package aicsim.validate;

import java.util.List;
import java.util.Optional;

/** The outcome of judging models on many cases. */
public sealed interface Validation permits Accuracy {
    /** The model that is on trial, and that a threshold applies to. */
    Model subject();

    /** Over all cases for which the model has a time; empty if there are none. */
    Optional<Errors> errors(Model model);

    List<BadRow> badRows();
}
