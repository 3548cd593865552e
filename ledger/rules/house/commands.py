"""The commands of the house book. Its parser is loaded only when one of them is decided."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Annotated, Any, Self, get_args

from pydantic import Field, StrictInt

from ledger.events.house import Noun
from ledger.rules import house
from ledger.rules.command import Changes, Command, Events, Remarks
from ledger.rules.fields import Offering, doc, from_file
from ledger.rules.references import ArmyRef, Refers
from ledger.rules.rulings import FieldValues, RulesOnFields, fields_offered
from ledger.values import limits
from ledger.values.dice import Dice, TableDice
from ledger.values.errors import Refused, unknown
from ledger.values.messages import say
from ledger.values.names import Name, Note
from projections.register import Register
from projections.world import World

Rolls = Annotated[
    Sequence[tuple[Name, Note]],
    doc("What physical dice showed, for the next roll with that name in its key.", "NAME=VALUE"),
]


class ImportBook(Command):
    """Put a house book in force from today, in place of any earlier one."""

    kind = "rule import"
    positional = ("book",)

    book: Annotated[str, from_file("The house book, as TOML.")]

    def decide(self, world: World, dice: Dice) -> Events:
        return house.playing.imported(world, self.book)

    def remarks(self, world: World) -> Remarks:
        warnings = list(house.troops.unknown_raisers(world))
        return {"warnings": warnings} if warnings else {}

    def spelt_without_tell(self) -> str:
        """A log has no room for the text. Its mark tells two books apart."""
        return f"{self.kind} book-{sha256(self.book.encode()).hexdigest()[:6]}"

    def amended(self, world: World, changes: Changes) -> Self:
        if any(text.endswith(".toml") and "=" not in text for _, text in changes):
            raise Refused(say("That is a file's name."), say("Give it with {--book FILE}."))
        return super().amended(world, changes)


class _WithDice(Command):
    def decide(self, world: World, dice: Dice) -> Events:
        thrown = TableDice(dice, getattr(self, "roll", ()))
        yield from self.act(world, thrown)
        thrown.require_all_used()

    @abstractmethod
    def act(self, world: World, dice: Dice) -> Events: ...


class ApplyRule(_WithDice):
    """Change many things at once, in the words of the house book."""

    kind = "rule apply"
    positional = ("effect",)
    usual = ("for_", "when")
    labels = {"for_": "For each", "when": "Only if", "say": "Tell their owners"}

    effect: Annotated[
        Sequence[Note],
        Field(min_length=1, max_length=limits.BOOK_EFFECTS),
        doc('Such as "men -= 2%" or "roll Camp".'),
    ]
    for_: Annotated[Noun, doc("The kind of thing to change.", "KIND")] = "unit"
    when: Annotated[Note | None, doc("Only those for which this holds.", "FORMULA")] = None
    say: Annotated[Note | None, doc("What their owners are told.", "TEXT")] = None
    roll: Rolls = []

    def act(self, world: World, dice: Dice) -> Events:
        return house.by_hand.applied(world, dice, self.effect, self.for_, self.when, self.say)


def _tables(world: World) -> Iterable[str]:
    return house.reading.book_of(world.book.text).outline.tables if world.book else ()


def _register_with(world: World, reference: int | str) -> Register[Any]:
    """Of several things with one name, a unit is meant before the others."""
    registers = [world.things(noun) for noun in house.vocabulary.NOUNS]
    for register in registers:
        if reference in register or register.named(str(reference).partition("~")[0]):
            return register
    if isinstance(reference, int):
        return world.units
    names = (thing.name for register in registers for thing in register.present())
    raise unknown(say("thing named"), reference, names)


class RollOnTable(_WithDice):
    """Roll on one of the house book's tables."""

    kind = "rule roll"
    positional = ("table",)
    labels = {"on": "For whom?"}

    table: Annotated[Name, Offering(_tables), doc("The table.")]
    on: Annotated[
        Annotated[StrictInt | str, Refers(" or ".join(get_args(Noun)), _register_with)] | None,
        doc("The unit, faction, region, army or character that it befalls.", "NAME"),
    ] = None
    roll: Rolls = []

    def act(self, world: World, dice: Dice) -> Events:
        thing = None if self.on is None else _register_with(world, self.on).find(self.on)
        return house.by_hand.rolled_on(world, dice, self.table, thing)


class RollDice(_WithDice):
    """Roll the campaign's dice, and record what they showed."""

    kind = "dice roll"
    positional = ("dice",)

    dice: Annotated[Note, doc("Such as 3d6, or 2d10+5.")]
    roll: Rolls = []

    def act(self, world: World, dice: Dice) -> Events:
        return house.by_hand.rolled(world, dice, self.dice)


class SetArmy(RulesOnFields):
    """Rule on the fields that the house book gives an army."""

    kind = "army set"
    positional = ("army",)

    army: Annotated[ArmyRef, doc("The army.")]
    field: Annotated[FieldValues, fields_offered("army")] = None

    def rule(self, world: World) -> Events:
        self.ruled()
        yield from ()
