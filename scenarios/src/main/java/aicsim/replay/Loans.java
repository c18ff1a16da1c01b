package aicsim.replay;

import aicsim.replay.StepOutcome.Accounts;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * The time that each of some accounts stands for. Projected steps borrow the same few, and adding up all their units each
 * time would take longer than the projection.
 */
final class Loans {
    private static final class Loan {
        final Accounts accounts;
        long picos;

        Loan(Accounts accounts) {
            this.accounts = accounts;
        }
    }

    private final IdentityHashMap<Accounts, Loan> byAccounts = new IdentityHashMap<>(1);
    private final List<Loan> inOrder = new ArrayList<>();

    void add(Accounts accounts, long picos) {
        Loan loan = byAccounts.get(accounts);
        if (loan == null) {
            loan = new Loan(accounts);
            byAccounts.put(accounts, loan);
            inOrder.add(loan);
        }
        loan.picos += picos;
    }

    /** Hands them over in the order of their first use, and forgets them. */
    void settle(ObjLongConsumer<Accounts> sum) {
        inOrder.forEach(loan -> sum.accept(loan.accounts, loan.picos));
        inOrder.clear();
        byAccounts.clear();
    }
}
