"""Payments between factions, once or under a contract."""

from typing import Annotated

from ledger.events.books import ContractMade, FactionPaid, Remainder
from ledger.rules.books.dues import closing
from ledger.rules.books.instalments import Amount, Paydays
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import ContractRef, FactionRef, NewId
from ledger.rules.upkeep.treasuries import Category, require_funds, require_two_parties
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import Name
from ledger.values.numbers import Positive
from projections.world import World


class Pay(Command):
    """Move coins from one faction's treasury to another's."""

    kind = "faction pay"
    positional = ("from_", "to", "amount")
    labels = {"from_": "Payer", "to": "Payee"}

    from_: Annotated[FactionRef, doc("Who pays.")]
    to: Annotated[FactionRef, doc("Who is paid.")]
    amount: Annotated[Amount, doc("How many coins.")]
    category: Category = None

    def decide(self, world: World, dice: Dice) -> Events:
        payer, payee = world.factions.find(self.from_), world.factions.find(self.to)
        require_two_parties(world, payer.id, payee.id)
        require_funds(payer, self.amount, say("The payment"), say(", or pay less"))
        yield FactionPaid(
            day=world.day,
            faction=payer.id,
            other=payee.id,
            amount=-self.amount,
            category=self.category,
        )


def contract_made(
    world: World,
    day: Day,
    *,
    contract: int,
    name: str,
    payer: int | None,
    payee: int | None,
    amount: int,
    every: int = 1,
    times: int | None = None,
    category: str | None = None,
    first: Day | None = None,
) -> ContractMade:
    """It falls on the first payday after `day` that is not before `first`."""
    world.contracts.require_free(name)
    require_two_parties(world, payer, payee)
    if (faction := payer or payee) is None:
        raise Refused(say("A contract needs a faction."), say("Give {--from}, {--to} or both."))
    return ContractMade(
        day=day,
        faction=faction,
        other=payee if payer else None,
        obligation=contract,
        name=name,
        amount=-amount if payer else amount,
        every=every,
        category=category,
        terms=Remainder(
            next_day=world.calendar.payday_after(max(day, (first or day) - 1)), left=times
        ),
    )


class AddContract(Command):
    """Have coins paid again and again: tribute, rent, a subsidy or a company's fee."""

    kind = "contract add"
    positional = ("name",)
    usual = ("from_", "to")
    labels = {
        "from_": "Payer",
        "to": "Payee",
        "every": "Paydays apart",
        "first": "First due",
        "times": "Payments in all",
    }

    name: Annotated[Name, doc("Its name.")]
    from_: Annotated[FactionRef | None, doc("Who pays. By default, the outside world.")] = None
    to: Annotated[FactionRef | None, doc("Who is paid. By default, the outside world.")] = None
    amount: Annotated[Amount, doc("How many coins each time.")]
    every: Annotated[Paydays, doc("Once in so many paydays.", "PAYDAYS")] = 1
    first: Annotated[
        str | None, doc("It first falls on the first payday from this day on.", "DATE")
    ] = None
    times: Annotated[Positive | None, doc("How often in all. By default, until it is ended.")] = (
        None
    )
    category: Category = None
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        first = None if self.first is None else world.calendar.parse(self.first)
        if first is not None and first < world.day:
            raise Refused(
                say(
                    "{date} is in the past: today is {today}.",
                    *(world.calendar.text(first), world.date),
                ),
                say("{`correct --insert`} adds a contract that was forgotten."),
            )
        payer, payee = (
            None if f is None else world.factions.find(f).id for f in (self.from_, self.to)
        )
        yield contract_made(
            world,
            world.day,
            contract=self.id,
            payer=payer,
            payee=payee,
            first=first,
            **self.model_dump(include={"name", "amount", "every", "times", "category"}),
        )


class EndContract(Command):
    """End a contract, and write off its arrears."""

    kind = "contract end"
    positional = ("contract",)

    contract: Annotated[ContractRef, doc("The contract.")]

    def decide(self, world: World, dice: Dice) -> Events:
        yield closing(world.contracts.find(self.contract), world.day, "ended")
