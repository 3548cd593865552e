"""How an answer is laid out for a person, whether on a terminal or on a page."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from ledger.values.messages import joined, mentions, say
from ledger.values.terms import coded, heading_of
from projections.narration import Happening

Style = Literal["plain", "strong", "faint", "alarm", "warning"]


class Layout(ABC):
    """Every string is shown as text: none is ever read as markup."""

    @abstractmethod
    def line(self, text: str = "", style: Style = "plain") -> None:
        """One line. An empty one parts what follows from what came before."""

    @abstractmethod
    def pairs(self, pairs: Mapping[str, object]) -> None:
        """Values, each beside its label."""

    @abstractmethod
    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[object]], decimals: int | None = 2
    ) -> None:
        """With no `decimals`, fractions are shown in full."""

    def paragraph(self, text: str, style: Style = "plain") -> None:
        """A line that may be very long, and so is wrapped even in a pipe."""
        self.line(text, style)

    def file(self, text: str) -> None:
        """A file's whole text, which a pipe gets exactly as it is."""
        for line in text.expandtabs().splitlines():
            self.line(line)

    def fields(self, sheet: object, leave_out: Sequence[str] = ()) -> None:
        """The attributes of an object, as pairs."""
        values = {name: value for name, value in vars(sheet).items() if name not in leave_out}
        self.pairs({heading_of(name): coded(name, value) for name, value in values.items()})

    def records(self, rows: Sequence[Mapping[str, object]]) -> None:
        """A table whose headings are the keys of its rows."""
        if rows:
            headings = list(map(heading_of, rows[0]))
            self.table(headings, [list(row.values()) for row in rows])

    def events(self, events: Iterable[Happening], *, details: bool, rolls: bool = False) -> None:
        """Things of one day, in the order in which they happened."""
        for happening in events:
            if happening.alarming:
                self.line(joined(["!", happening.text]), "alarm")
            elif not happening.data.detail:
                self.line(joined(["  ", happening.text], ""))
            elif details:
                self.line(joined(["    ", happening.text], ""))
            for roll in happening.data.dice() if rolls else ():
                if not mentions(happening.text, roll.key):
                    faces = say(" ({faces})", " ".join(map(str, roll.faces))) if roll.faces else ""
                    self.line(joined([" " * 8, str(roll), faces], ""), "faint")
