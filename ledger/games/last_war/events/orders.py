"""Events of order sheets and of the yearly turn."""

from typing import Literal

from ledger.events.audience import GM_ONLY, OWN_FACTION
from ledger.events.base import Event, FactionEvent, Names
from ledger.games.last_war.events.postures import Plan
from ledger.values.dice import Roll
from ledger.values.model import Model
from ledger.values.wording import counted, listed

Defeat = Literal["retreat", "rout", "disaster"]


class Tribute(Model):
    payer: int
    # Coins in each turn.
    amount: int
    turns: int


class Terms(Model):
    """What a peace is to cost. Two sheets agree when their terms are equal."""

    # Each region, with the faction that gives it up.
    ceded: dict[int, int]
    tribute: Tribute | None = None


class Order(Model):
    """One line of a sheet. Which fields it has depends on its action."""

    action: str
    # The order in standard spelling.
    text: str
    army: int | None = None
    # The faction, character, port, route or second army that it names.
    target: int | None = None
    regions: tuple[int, ...] | None = None
    units: tuple[int, ...] | None = None
    # A new army's or unit's name, the words of a public post, or a choice such as "public".
    words: str | None = None
    amount: int | None = None
    plan: Plan | None = None
    troops: str | None = None
    # The name of the army that a new unit is to join.
    into: str | None = None
    # The ids kept for a unit or a route that it makes, and for an army to hold that unit.
    makes: tuple[int, ...] | None = None
    terms: Terms | None = None
    # Where its army should be standing by then, if the orders before it go well.
    place: int | None = None

    def reserved_ids(self) -> tuple[int, ...]:
        """What it will make has its id already. A new army's is its target."""
        return (*filter(None, [self.target]), *(self.makes or ()))


class HeldLine(Model):
    """A line that was not taken with the rest of its sheet."""

    line: int
    text: str
    message: str


class SheetEvent(FactionEvent):
    audience = OWN_FACTION

    turn: int


class OrdersSubmitted(SheetEvent):
    orders: tuple[Order, ...]
    replaces: bool
    held: tuple[HeldLine, ...] | None = None
    # Whether they stand in for a sheet that never came.
    in_default: bool | None = None
    # The ids kept for orders that a correction has left out, and another may bring back.
    makes: tuple[int, ...] | None = None

    def tell(self, names: Names) -> str:
        if self.in_default:
            return f"{names[self.faction]} gave no sheet for {self.turn}, and so holds."
        instead = ", in place of its last sheet" if self.replaces else ""
        given = counted(len(self.orders), "order")
        held = f" Not taken: {counted(len(self.held), 'line')}." if self.held else ""
        return f"{names[self.faction]} gave {given} for {self.turn}{instead}.{held}"


class OrdersWithdrawn(SheetEvent):
    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} withdrew its orders for {self.turn}."


class OrderEvent(SheetEvent):
    chapter = "Orders that came to nothing"

    # Its place on the sheet, from 1.
    priority: int
    text: str


class OrderStruck(OrderEvent):
    rule = "the GM's ruling"

    def tell(self, names: Names) -> str:
        return f'The GM struck out order {self.priority} of {names[self.faction]}, "{self.text}".'


class OrderSkipped(OrderEvent):
    rule = "an order that has become impossible is skipped"
    alarming = True

    reason: str

    def matter(self) -> tuple[object, ...]:
        return (self.kind, self.day, self.faction, self.text)

    def tell(self, names: Names) -> str:
        order = f'Order {self.priority} of {names[self.faction]}, "{self.text}",'
        return f"{order} was skipped: {self.reason}."


class TurnEvent(Event):
    audience = GM_ONLY

    turn: int

    def subjects(self) -> tuple[int, ...]:
        return ()


class TurnBegan(TurnEvent):
    detail = True

    def tell(self, names: Names) -> str:
        return f"The turn of {self.turn} was resolved."


class InitiativeRolled(TurnEvent):
    rule = "among orders of equal priority, the higher roll goes first"

    # By faction, in the order in which they act.
    rolls: dict[int, Roll]

    def dice(self) -> tuple[Roll, ...]:
        return tuple(self.rolls.values())

    def tell(self, names: Names) -> str:
        order = listed(f"{names[faction]} ({roll.value})" for faction, roll in self.rolls.items())
        return f"Orders of equal priority go in this order: {order}."


class TurnEnded(TurnEvent):
    """The year's sheets, verdicts and passing modifiers are spent."""

    detail = True

    def tell(self, names: Names) -> str:
        return f"The turn of {self.turn} ended."


class Verdict(Model):
    """How the GM says that a battle is to end. Without a winner, it is a stalemate."""

    winner: int | None = None
    defeat: Defeat
    losses: dict[int, int]


class VerdictGiven(Event):
    audience = GM_ONLY
    rule = "the GM's ruling"

    region: int
    # None takes back an earlier one.
    verdict: Verdict | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.region,)

    def tell(self, names: Names) -> str:
        battle = f"this turn's first battle in {names[self.region]}"
        if self.verdict is None:
            return f"The GM left {battle} to the dice."
        if self.verdict.winner is None:
            return f"The GM ruled that {battle} is a stalemate."
        winner, defeat = names[self.verdict.winner], self.verdict.defeat
        return f"The GM ruled that {winner} wins {battle}, and that it ends in a {defeat}."


class Modifier(Model):
    values: dict[str, int]
    sector: str | None = None
    this_turn: bool

    def __str__(self) -> str:
        values = ", ".join(f"{name} {value:+}" for name, value in self.values.items())
        where = f" in the {self.sector} sector" if self.sector else ""
        return f"{values or 'no modifier'}{where}{' for this turn' * self.this_turn}"


class ModifierSet(Event):
    audience = GM_ONLY
    rule = "the GM's ruling"

    thing: int
    modifier: Modifier

    def subjects(self) -> tuple[int, ...]:
        return (self.thing,)

    def tell(self, names: Names) -> str:
        return f"The GM ruled that {names[self.thing]} has {self.modifier}."


class RulingNoted(Event):
    audience = GM_ONLY
    chapter = "Rulings"
    rule = "the GM's ruling"

    text: str
    about: tuple[int, ...]

    def subjects(self) -> tuple[int, ...]:
        return self.about

    def tell(self, names: Names) -> str:
        about = f" on {listed(names[thing] for thing in self.about)}" if self.about else ""
        return f"The GM's ruling{about}: {self.text}"
