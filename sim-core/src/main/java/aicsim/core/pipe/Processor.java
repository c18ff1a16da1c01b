package aicsim.core.pipe;

import java.util.List;

/**
 * A scalar unit that issues one program, in order, into the queues of its pipes.
 *
 * @param id orders simultaneous operations; no two processors that run at the same time share it
 * @param pipeNames the name of each pipe, by its number
 * @param queueDepth entries per pipe, sets and waits included; a full queue holds up issue to every pipe
 * @param issuePicos the time to issue one entry
 */
public record Processor(
        long id, String name, List<String> pipeNames, int queueDepth, long issuePicos, Program program) {
    /** Where an operation of this pipe comes among those that begin at the same instant. */
    public long rank(int pipe) {
        return id * pipeNames.size() + pipe;
    }
}
