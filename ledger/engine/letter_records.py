"""Letters, and who has read them. They lie on no line, so nothing takes one back."""

from ledger.engine.record import Record
from ledger.values.model import Model

LETTERS = "letters"


class Party(Model):
    """A faction, known again on any line in the way that its link is."""

    name: str
    faction: int
    # The entry that added it, since a rewind frees its id for another.
    founded: int


class LetterSent(Record):
    kind = "letter send"

    # With none, it is the GM.
    sender: Party | None = None
    addressee: Party | None = None
    to_all: bool = False
    by_player: bool
    text: str
    # The game's date as its writer saw it.
    date: str

    def spelt(self) -> str:
        to = self.addressee.name if self.addressee else "all" if self.to_all else "GM"
        return f"letter from {self.sender.name if self.sender else 'GM'} to {to}"


class LettersRead(Record):
    kind = "letter read"

    # With none, it is the GM.
    reader: Party | None = None
    letters: tuple[int, ...]
    # Whether they also need no answer.
    closed: bool = False

    def spelt(self) -> str:
        return f"letters read by {self.reader.name if self.reader else 'GM'}"


LETTER_RECORDS = (LetterSent, LettersRead)
