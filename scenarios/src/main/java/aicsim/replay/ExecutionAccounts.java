package aicsim.replay;

import aicsim.core.pipe.Execution;
import aicsim.core.pipe.PipeAccount;
import aicsim.core.pipe.Processor;
import aicsim.hardware.aicore.Launch;
import aicsim.hardware.aicore.PipeKind;
import aicsim.hardware.aicore.Unit;
import aicsim.replay.StepOutcome.PerPipe;
import aicsim.replay.StepOutcome.PipeUsage;
import aicsim.replay.StepOutcome.UnitUsage;
import aicsim.replay.skip.ThinnedRun;
import java.util.List;
import java.util.Optional;

/** Sums the pipe accounts of an execution that has ended into a {@link StepOutcome}. */
final class ExecutionAccounts {
    private static final int PIPES = PipeKind.ALL.size();
    private static final PipeUsage ABSENT = new PipeUsage(0, 0, new PerPipe(pipe -> 0), 0);

    private final Execution execution;
    private final long launchPicos;
    private final long picos;
    private final UnitUsage[] units;
    private long instructions;
    private long macs;

    private ExecutionAccounts(List<Processor> processors, Execution execution, Grant grant, long picos) {
        this.execution = execution;
        this.launchPicos = grant.launchPicos();
        this.picos = picos;
        this.units = new UnitUsage[processors.size()];
        for (int i = 0; i < units.length; i++) {
            long stalled = execution
                    .account(i, PipeKind.FIXPIPE.ordinal())
                    .map(PipeAccount::stalled)
                    .orElse(0L);
            units[i] = new UnitUsage(
                    grant.onEmptyChip(Unit.of(processors.get(i))),
                    execution.activePicos(i),
                    busyPicos(execution, i),
                    stalled);
        }
    }

    static StepOutcome close(Launch launch, Execution execution, Grant grant, long picos) {
        return close(launch, execution, grant, picos, Long.MAX_VALUE, StepPath.of(execution, time -> time));
    }

    static StepOutcome close(ThinnedRun run, Grant grant) {
        return close(
                run.launch(),
                run.execution(),
                grant,
                run.picos(),
                run.simulatedInstructions(),
                StepPath.of(run.execution(), run::inRun));
    }

    private static StepOutcome close(
            Launch launch, Execution execution, Grant grant, long picos, long mostSimulated, StepPath path) {
        ExecutionAccounts accounts = new ExecutionAccounts(launch.processors(), execution, grant, picos);
        PipeUsage[] pipes = new PipeUsage[PIPES];
        for (PipeKind pipe : PipeKind.ALL) {
            pipes[pipe.ordinal()] = accounts.sum(pipe);
        }
        return new StepOutcome(
                grant.waitPicos(),
                grant.launchPicos(),
                picos,
                accounts.instructions,
                Math.min(mostSimulated, accounts.instructions),
                accounts.macs,
                new StepOutcome.Accounts(picos, List.of(pipes), List.of(accounts.units)),
                launch.traffic().snapshot(),
                path);
    }

    private static PerPipe busyPicos(Execution execution, int unit) {
        return new PerPipe(pipe -> {
            Optional<PipeAccount> account = execution.account(unit, pipe);
            return account.isPresent() ? account.get().busy() : 0;
        });
    }

    /** A pipe's own account begins after the launch, and a pipe that was given nothing to do has none. */
    private PipeUsage sum(PipeKind pipe) {
        PipeAccount total = new PipeAccount(PIPES);
        int owners = 0;
        for (int i = 0; i < units.length; i++) {
            if (units[i].unit().has(pipe)) {
                owners++;
                Optional<PipeAccount> account = execution.account(i, pipe.ordinal());
                total.addIdle(account.isPresent() ? launchPicos : picos);
                account.ifPresent(total::add);
            }
        }
        instructions += total.instructions();
        macs += pipe == PipeKind.CUBE ? total.amount() : 0;
        return owners == 0 ? ABSENT : new PipeUsage(owners, total.busy(), new PerPipe(total::waitingFor), total.idle());
    }
}
