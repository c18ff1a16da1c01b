package aicsim.serve.engine;

/**
 * A ticket's part in one step.
 *
 * @param context its tokens, these included
 * @param preemptions the ticket's when the step was scheduled
 */
record Turn(Ticket ticket, int tokens, int context, boolean isDecode, int preemptions) {
    static Turn of(Ticket ticket, int tokens) {
        return new Turn(ticket, tokens, ticket.computed + tokens, ticket.isDecoding, ticket.preemptions);
    }

    /** Another lane has pre-empted the ticket since, so the work is lost. */
    boolean isVoid() {
        return ticket.preemptions != preemptions;
    }
}
