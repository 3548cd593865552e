"""Letters: the GM's view of them all, and each player's own."""

from __future__ import annotations

from dataclasses import replace
from typing import Unpack

from ledger.campaign import actions
from ledger.campaign.commands import Commands
from ledger.engine import letters, publications
from ledger.engine.links import Seat
from ledger.engine.mailboxes import Letter, Mailboxes
from ledger.engine.reading import Point
from ledger.engine.receipts import How, Receipt
from ledger.engine.writer import EntryWriter, Written
from ledger.values import limits
from ledger.values.model import validated


def _by_its_player(writer: EntryWriter, seat: Seat) -> EntryWriter:
    return replace(writer, author=f"player of {seat.name}"[: limits.NAME_LENGTH])


class Letters(Commands):
    def letters(self, faction: int | str | None = None) -> list[Letter]:
        """Oldest first: all, with what waits for the GM, or those that one faction has."""
        return letters.letters_at(self._engine, self._engine.point(), faction)

    def send_letter(
        self, to: int | str, text: str, from_: int | str | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Write to a faction or to "all", as the GM or `from_` a faction that has no player."""
        fields = {"to": to, "text": text, "from_": from_}
        return self.execute(validated(actions.letters.SendLetter, fields), **how)

    def _published_point(self) -> Point:
        log = self._engine.log
        return publications.point_of(log, publications.last_publication(log))

    def letters_of(self, seat: Seat) -> list[Letter]:
        """Those of a seat's player, with every faction named as it was published."""
        return Mailboxes(self._engine, self._published_point()).of_faction(letters.party_of(seat))

    def send_letter_from(self, seat: Seat, to: int | str, text: str, key: str | None = None) -> int:
        """A player's letter to a faction, "GM" or "all". It gives the letter's number."""
        engine, asked = (
            self._engine,
            validated(actions.letters.SendLetter, {"to": to, "text": text}),
        )

        def send(writer: EntryWriter) -> Written:
            signed, published = _by_its_player(writer, seat), self._published_point()
            return letters.send_as_a_player(engine, signed, published, seat, asked.to, asked.text)

        own_key = key and f"letter {seat.invitation} {key}"
        return engine.write((asked.kind, asked), send, key=own_key or None).entry or 0

    def read_letters(self, seat: Seat, through: int) -> None:
        """Mark a player's letters as read, up to the one with this number."""

        def mark(writer: EntryWriter) -> Written:
            unread = [it.number for it in self.letters_of(seat) if it.unread]
            numbers = [number for number in unread if number <= through]
            return letters.mark(_by_its_player(writer, seat), letters.party_of(seat), numbers)

        self._engine.write("letter read", mark)
