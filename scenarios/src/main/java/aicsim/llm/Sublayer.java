package aicsim.llm;

import java.util.List;
import java.util.Optional;

/** What follows one of a layer's two norms. */
sealed interface Sublayer permits Heads, FeedForward {
    double parameters(int hidden);

    List<Projection> projections();

    /** The projection that alone reads the norm's output, so that the norm can quantise for it. */
    Optional<Projection> soleReader();
}
