"""What has been made of a sheet's lines: its orders, its faults, and what was left out."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.reading.pasted_text import PastedLine
from ledger.plugin.sheets import (
    Remark,
)
from ledger.plugin.values import Refused, limits, printable
from ledger.plugin.words import say
from ledger.plugin.world import Faction

ONE_SHEET = say("A sheet is for one faction and one turn. Put each in a file of its own.")


@dataclass
class SheetDraft:
    faction: Faction | None = None
    turn: int | None = None
    orders: list[Order] = field(default_factory=list)
    # The number and the text of the line that each order came from.
    lines: list[tuple[int, str]] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    # For an army whose march could not be read, how many orders came before that.
    astray: dict[int, int] = field(default_factory=dict)
    # Whether it is known whose sheet it is, and for when.
    headed: bool = False
    # The numbers of the lines that say something besides that.
    body: set[int] = field(default_factory=set)

    @contextmanager
    def attempt(self, line: PastedLine) -> Iterator[None]:
        try:
            yield
        except (Refused, ValueError) as error:
            message = str(error) if isinstance(error, Refused) else say("It {error}.", error)
            self.faults.append(Remark(line.number, printable(line.text), printable(message)))

    def leave_out(self, line: PastedLine, text: str, why: str, *more: str) -> None:
        """`why` is a template, whose first place is for the text."""
        shown = printable(text[: limits.NAME_LENGTH])
        self.left_out.append(Remark(line.number, shown, say(why, shown, *more)))

    def drop(self, indexes: Collection[int]) -> None:
        """Take out orders that turned out not to be meant."""
        kept = [index for index in range(len(self.orders)) if index not in indexes]
        self.orders = [self.orders[index] for index in kept]
        self.lines = [self.lines[index] for index in kept]
        self.astray = {army: sum(at < since for at in kept) for army, since in self.astray.items()}
