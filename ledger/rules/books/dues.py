"""A payday's contracts and loans: arrears first, and then what falls due, in the order made."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from ledger.events.books import (
    ContractPaid,
    InstalmentPaid,
    ObligationClosed,
    Owed,
    PaymentMissed,
    Remainder,
)
from ledger.rules.books.instalments import instalments
from ledger.rules.command import Events
from ledger.values.calendar import Day
from projections.obligations import Contract, Loan
from projections.world import World


class Attempt(NamedTuple):
    obligation: Contract | Loan
    owed: Owed
    # What is still to fall due after it. None for an instalment in arrears.
    then: Remainder | None
    paid: bool


def attempts(world: World, day: Day, treasury_of: Callable[[int], int]) -> Iterator[Attempt]:
    """Each instalment that a payday asks for. The caller moves the coins before taking the next."""
    obligations, behind = list(map(world.obligation, world.dues)), set[int]()

    def can_pay(obligation: Contract | Loan, owed: Owed) -> bool:
        return obligation.payer is None or owed.total <= treasury_of(obligation.payer)

    for obligation in obligations:
        overdue, unpaid = obligation.overdue, obligation.arrears
        # A copy, since paying shortens the list.
        for owed in overdue[:] if overdue and can_pay(obligation, overdue[0]) else overdue[:1]:
            if not can_pay(obligation, owed):
                # No instalment goes before an older one of its own, so all the rest wait as one.
                behind.add(obligation.id)
                yield Attempt(obligation, Owed(principal=unpaid), None, False)
                break
            unpaid -= owed.total
            yield Attempt(obligation, owed, None, True)
    for obligation in (each for each in obligations if each.terms.next_day == day):
        _, owed, then = next(instalments(obligation, world.calendar))
        paid = obligation.id not in behind and can_pay(obligation, owed)
        yield Attempt(obligation, owed, then, paid)


def about(obligation: Contract | Loan, day: Day) -> dict[str, Any]:
    """The fields that each of its events has. The faction is the payer, if that is one."""
    outside = obligation.payer is None
    return {
        "day": day,
        "faction": obligation.payee if outside else obligation.payer,
        "other": None if outside else obligation.payee,
        "obligation": obligation.id,
        "name": obligation.name,
    }


def closing(
    obligation: Contract | Loan, day: Day, how: Literal["fulfilled", "ended", "repaid", "forgiven"]
) -> ObligationClosed:
    """The event that ends a contract or a loan, and writes off what is still owed."""
    written_off = obligation.outstanding
    return ObligationClosed(
        **about(obligation, day), terms=Remainder(), how=how, written_off=written_off
    )


def close_if_settled(obligation: Contract | Loan, day: Day) -> Events:
    if obligation.terms.next_day is None and not obligation.overdue:
        yield closing(obligation, day, "repaid" if isinstance(obligation, Loan) else "fulfilled")


def _payment(attempt: Attempt, day: Day) -> ContractPaid | InstalmentPaid:
    obligation, owed, late = attempt.obligation, attempt.owed, attempt.then is None
    common: dict[str, Any] = about(obligation, day) | {
        "terms": attempt.then or obligation.terms,
        "arrears": obligation.arrears - owed.total * late,
        "amount": owed.total if obligation.payer is None else -owed.total,
        "late": late,
    }
    if isinstance(obligation, Contract):
        return ContractPaid(**common, category=obligation.category)
    balance = obligation.balance - owed.principal
    return InstalmentPaid(**common, interest=owed.interest, balance=balance)


def _miss(
    obligation: Contract | Loan, day: Day, owed: Owed | None, terms: Remainder
) -> PaymentMissed:
    return PaymentMissed(
        **about(obligation, day),
        terms=terms,
        owed=owed,
        balance=obligation.balance if isinstance(obligation, Loan) else 0,
        arrears=obligation.arrears + (owed.total if owed else 0),
    )


def pay_dues(world: World, day: Day) -> Events:
    alarmed: set[int] = set()
    for attempt in attempts(world, day, lambda faction: world.factions[faction].treasury):
        if attempt.paid:
            yield _payment(attempt, day)
        elif attempt.then:
            alarmed.add(attempt.obligation.id)
            yield _miss(attempt.obligation, day, attempt.owed, attempt.then)
    for obligation in list(map(world.obligation, world.dues)):
        if obligation.overdue and obligation.id not in alarmed:
            yield _miss(obligation, day, None, obligation.terms)
        yield from close_if_settled(obligation, day)
