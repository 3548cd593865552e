"""Factions and their money."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator

from ledger.events.factions import (
    FactionAdded,
    FactionColoured,
    IncomeSet,
    PayrollSet,
    TreasuryAdjusted,
)
from ledger.rules.command import Command, Events
from ledger.rules.fields import added, doc
from ledger.rules.references import FactionRef, NewId
from ledger.rules.rulings import FieldValues, RulesOnFields, fields_offered
from ledger.values import limits
from ledger.values.adjustments import Adjustable
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import Name
from ledger.values.numbers import Coins
from projections.world import Faction, World

Category = Annotated[
    Name | None, added("Your own word for it in the books, such as tribute.", "TEXT")
]


def require_two_parties(world: World, one: int | None, other: int | None) -> None:
    if one is not None and one == other:
        raise Refused(say("It takes two parties, and both are {one}.", world.names[one]))


def require_funds(faction: Faction, cost: int, purpose: str, otherwise: str = "") -> None:
    """Refuse what a faction cannot pay for."""
    if cost > faction.treasury:
        raise Refused(
            say(
                "{purpose} takes {cost:,}, and {faction} has {treasury:,}.",
                *(purpose, cost, faction.name, faction.treasury),
            ),
            say("Credit it {cost:,} more{otherwise}.", cost - faction.treasury, otherwise),
        )


def require_countable_treasuries(world: World, before: Mapping[int, int]) -> None:
    """One that an earlier release let pass the limit may stay there, but not grow."""
    for faction in world.factions.values():
        if faction.treasury > max(limits.TREASURY, before.get(faction.id, 0)):
            raise Refused(
                say(
                    "{faction} would have {treasury:,} coins, "
                    "and a treasury holds {limit:,} at most.",
                    *(faction.name, faction.treasury, limits.TREASURY),
                ),
                say("Debit it, or lower its income."),
            )


def _colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(say("must be written as #RRGGBB"))
    return text.lower()


Colour = Annotated[str, AfterValidator(_colour)]


class AddFaction(Command):
    """Add a faction."""

    kind = "faction add"
    positional = ("name",)
    labels = {"income": "Income a month"}

    name: Annotated[Name, doc("Its name.")]
    treasury: Annotated[Coins, doc("Coins to begin with.")] = 0
    income: Annotated[Coins, doc("Coins that arrive each payday.")] = 0
    colour: Annotated[Colour | None, added("On maps and pages.", "#RRGGBB")] = None
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        world.factions.require_free(self.name)
        yield FactionAdded(
            day=world.day, faction=self.id, name=self.name, amount=self.treasury, income=self.income
        )
        if self.colour:
            yield FactionColoured(day=world.day, faction=self.id, colour=self.colour)


class Credit(Command):
    """Put coins into a treasury."""

    kind = "faction credit"
    positional = ("faction", "amount")

    faction: Annotated[FactionRef, doc("Who receives them.")]
    amount: Annotated[Coins, doc("How many coins.")]
    category: Category = None

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        yield TreasuryAdjusted(
            day=world.day, faction=faction.id, amount=self.amount, category=self.category
        )


class Debit(Command):
    """Take coins out of a treasury."""

    kind = "faction debit"
    positional = ("faction", "amount")

    faction: Annotated[FactionRef, doc("Who pays them.")]
    amount: Annotated[Coins, doc("How many coins.")]
    category: Category = None

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        require_funds(faction, self.amount, say("The debit"), say(", or debit less"))
        yield TreasuryAdjusted(
            day=world.day, faction=faction.id, amount=-self.amount, category=self.category
        )


class SetFaction(RulesOnFields):
    """Rule on a faction's treasury, income, payroll or colour."""

    kind = "faction set"
    positional = ("faction",)
    usual = ("treasury", "income")
    labels = {"income": "Income a month"}

    faction: Annotated[FactionRef, doc("The faction.")]
    treasury: Annotated[Adjustable[Coins] | None, doc("The coins that it has.")] = None
    income: Annotated[Adjustable[Coins] | None, doc("Coins that arrive each payday.")] = None
    payroll: Annotated[
        bool | None, added("With no, its units draw no wage and never desert for it.")
    ] = None
    colour: Annotated[Colour | None, added("On maps and pages.", "#RRGGBB")] = None
    field: Annotated[FieldValues, fields_offered("faction")] = None

    def rule(self, world: World) -> Events:
        faction = world.factions.find(self.faction)
        self.ruled()
        new = self.resolved({"treasury": faction.treasury, "income": faction.income})
        if new.treasury is not None:
            difference = int(new.treasury) - faction.treasury
            yield TreasuryAdjusted(day=world.day, faction=faction.id, amount=difference)
        if new.income is not None:
            yield IncomeSet(day=world.day, faction=faction.id, income=int(new.income))
        if self.payroll is not None:
            yield PayrollSet(day=world.day, faction=faction.id, payroll=self.payroll)
        if self.colour:
            yield FactionColoured(day=world.day, faction=faction.id, colour=self.colour)
