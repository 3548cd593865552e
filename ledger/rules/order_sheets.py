"""The contract of a game whose players hand in order sheets.

The core keeps their drafts, their links and their deadlines, and spares their sheets in an undo.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.events.base import Event, OrderRef
from ledger.rules.command import Command, Remarks
from ledger.rules.outcomes import Fit
from ledger.rules.sheet_readings import DraftSheet, OfferReceived, PlannedMarch
from ledger.values.errors import Refused
from projections.visibility import Viewer
from projections.world import Faction, World


class SheetChange(NamedTuple):
    """A sheet that was handed in or withdrawn."""

    faction: int
    turn: int
    # None for a withdrawal.
    orders: list[str] | None


@dataclass(frozen=True, kw_only=True)
class SpecialAction:
    """An order that the rules leave to the GM."""

    faction: str
    turn: int
    number: int
    text: str
    answer: str | None = None
    # The answer's commands, as they could be typed.
    commands: Sequence[str] = ()


class OrderSheets(ABC):
    """Orders are given and taken as text, each in the game's standard spelling."""

    # The address at which the GM hands sheets in.
    page = "/"

    @abstractmethod
    def standing(self, world: World, faction: int) -> list[str] | None:
        """A faction's orders for this turn, if it has a sheet."""

    @abstractmethod
    def change_in(self, event: Event) -> SheetChange | None:
        """What any event does to a faction's sheet as a whole."""

    def unanswered(self, world: World) -> list[SpecialAction]:
        """What waits for the GM's answer, those of past turns first."""
        return []

    def order_now(self, order: OrderRef, fit: Fit) -> OrderRef | None:
        """The order that a kept event follows from, on a sheet that a correction has changed."""
        return order

    @abstractmethod
    def draft(self, world: World, text: str, faction: Faction | None, subject: str) -> DraftSheet:
        """A text line by line. With a faction, it must tell nothing of any other."""

    @abstractmethod
    def orders_in(self, world: World, text: str, faction: int) -> list[str]:
        """The orders of a text that has no fault."""

    @abstractmethod
    def marches(self, world: World, viewer: Viewer) -> list[PlannedMarch]:
        """Of the sheets that are in, and that a reader may see."""

    @abstractmethod
    def submission(
        self, text: str, faction: int | str | None = None, partial: bool = False
    ) -> Command:
        """What hands a sheet in. With `partial`, its faulty lines are held for the GM."""

    def as_shown(self, world: World, text: str, faction: int, orders: Sequence[str]) -> Command:
        """A `submission` that takes up only the offers that its player saw in these orders."""
        return self.submission(text, faction)

    def offers(self, world: World, faction: int) -> list[OfferReceived]:
        """What the sheets that are in propose to a faction."""
        return []

    def with_offers(self, published: World, now: World, faction: int) -> World:
        """What a faction's sheet is read against. Of a later world it has only the `offers`."""
        return published

    @abstractmethod
    def salvage(
        self, faction: int, turn: int, orders: Sequence[str], text: str
    ) -> Sequence[Command]:
        """What to try in turn, when a sheet that its player saw pass is refused. The last holds."""

    @abstractmethod
    def withdrawal(self, faction: int) -> Command:
        """What takes a faction's sheet back."""

    @abstractmethod
    def hand_in(
        self,
        texts: Mapping[str, str | Refused],
        world: Callable[[], World],
        submit: Callable[[Command], Sequence[str]],
        faction: int | str | None,
        partial: bool,
    ) -> Remarks:
        """Submit the good ones of many. `texts` is by file, and `submit` gives warnings."""
