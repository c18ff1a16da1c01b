package aicsim.llm;

import aicsim.hardware.chip.DataType;
import java.util.List;

/** What a checkpoint says of its quantised modules. A module is given by all the names that it may have. */
sealed interface QuantisationScheme permits ModuleTypes, QuantisationConfig {
    /** Whether the module is quantised. That is known even of a scheme whose types are not. */
    boolean covers(List<String> module);

    /** The types of a module that is covered. */
    Quantisation of(List<String> module, DataType activations);
}
