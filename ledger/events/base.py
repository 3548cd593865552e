"""What all events have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field

from ledger.events.audience import Audience
from ledger.values.calendar import Day
from ledger.values.dice import Roll, veiled
from ledger.values.ids import Id, id_fields
from ledger.values.messages import in_context, places, say
from ledger.values.model import Model
from ledger.values.stored import Stored

Names = Mapping[int, str]

# The subject of whatever bears on everything else: house rules, new names, corrections.
CAMPAIGN = 0


class OrderRef(Model):
    """One order on a faction's sheet."""

    faction: Id
    # Its place on the sheet, from 1.
    number: int
    turn: int


class Event(Stored):
    """A fact that followed from a command. Its class name is its stored type."""

    # It has no default, so that nobody is told anything by oversight.
    audience: ClassVar[Audience]
    # The rule behind the event, in a few words.
    rule: ClassVar[str] = say("the GM's word")
    # Whether the GM must not miss it.
    alarming: ClassVar[bool] = False
    # Whether it is told only to those who ask for every step.
    detail: ClassVar[bool] = False
    # The chapter of a report that tells it, if any does.
    chapter: ClassVar[str | None] = None
    # For one that a report counts in its first lines: the words after 1, and after any other count.
    headline: ClassVar[tuple[str, str] | None] = None
    # The question that tells all that follows it, when there is too much for one screen.
    told_by: ClassVar[str | None] = None
    # What the time slider marks it as.
    mark: ClassVar[str | None] = None
    # Whether the map shows its `region` as having changed hands.
    takes_region: ClassVar[bool] = False

    day: Day
    # The order that it followed from, if any did.
    by_order: Annotated[OrderRef | None, Field(exclude_if=lambda order: order is None)] = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.kind = cls.__name__

    @abstractmethod
    def subjects(self) -> tuple[int, ...]:
        """The ids of everything in whose history this event belongs."""

    @abstractmethod
    def tell(self, names: Names) -> str:
        """What happened, in a sentence."""

    def say(self, template: str, names: Names, /, **given: object) -> str:
        """A message. A place that is not given is the field of its name, and an id is named."""
        ids = id_fields(type(self))
        for place in places(template):
            if place not in given:
                value = getattr(self, place)
                given[place] = names[value] if place in ids else value
        return say(template, *map(given.get, places(template)))

    def working(self, field: str) -> str | None:
        """The arithmetic by which the event moved a field, from its own figures."""
        return None

    def dice(self) -> tuple[Roll, ...]:
        """The rolls that decided it."""
        return ()

    def without_dice(self) -> Self:
        """The event with no key to any roll, nor whether the GM typed it in."""
        return veiled(self) if self.dice() else self

    def following(self, order: OrderRef | None) -> Self:
        """The event as an order's doing, unless it is another's already."""
        return self if self.by_order or not order else self.model_copy(update={"by_order": order})

    def is_news(self) -> bool:
        """Whether it is worth a sentence in its chapter."""
        return True

    def occupied_army(self) -> int | None:
        """The army that it moves or ties down, which so cannot be in an open battle."""
        return None

    def matter(self) -> tuple[object, ...]:
        """What stays the same when a correction changes only the event's figures."""
        return (self.kind, self.day, *self.subjects())


class FactionEvent(Event):
    faction: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.faction,)


class Source(Model):
    """One source of a faction's income, and what it pays at a payday."""

    # Such as "region" or "sea route".
    kind: str
    thing: Id | None = None
    amount: int
    # Why it pays less than it could, in one word, such as "besieged".
    hindrance: str | None = None

    def title(self, names: Names) -> str:
        """What a statement calls it."""
        kind = in_context("source of income", self.kind)
        return kind if self.thing is None else say("{source} {name}", kind, names[self.thing])

    def trouble(self) -> str | None:
        """Its hindrance, for a reader."""
        return self.hindrance and in_context("why a source pays less", self.hindrance)

    def title_and_hindrance(self, names: Names) -> str:
        """The same, with what keeps it from paying in full."""
        title = self.title(names)
        return say("{title} ({hindrance})", title, self.trouble()) if self.hindrance else title


class Line(NamedTuple):
    """What a payment does to one treasury."""

    faction: int
    # Coins in, or out when negative.
    amount: int
    heading: str
    # The GM's word for it, or else the heading.
    category: str
    # The faction at the other end. None is the outside world.
    other: int | None = None
    source: Source | None = None


class Payment(FactionEvent):
    """Coins that come to a faction or leave it."""

    # Where it stands in a faction's statement.
    heading: ClassVar[str]

    # Coins in, or out when negative.
    amount: int

    def lines(self) -> list[Line]:
        """Its lines in every treasury that it touches."""
        return [Line(self.faction, self.amount, self.heading, self.heading)]


class UnitEvent(FactionEvent):
    unit: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction)

    def forebear(self) -> int | None:
        """The unit whose past becomes part of this unit's past here."""
        return None
