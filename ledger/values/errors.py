"""Errors whose message is meant for the GM: the cause, then the way out."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from ledger.values.messages import clause, joined, listed, message_of, say


class LedgerError(Exception):
    """What Warledger declines or fails to do. Unless `Unconfirmed`, nothing was written."""

    # The field that is at fault, where that is one field.
    field: str | None = None
    cause = advice = ""

    def __init__(self, cause: str = "", advice: str = "") -> None:
        """Each is whole sentences: what stands in the way, and the way out."""
        self.cause, self.advice = cause, advice
        super().__init__(joined(map(message_of, (cause, advice))))

    def __str__(self) -> str:
        """The message itself, so that whoever passes it on can still have it worded."""
        return message_of(self.args[0]) if len(self.args) == 1 else super().__str__()

    @property
    def reason(self) -> str:
        """The cause alone, to stand inside another sentence."""
        return clause(self.cause)

    def details(self) -> list[str]:
        """One line for each fault, where there are several. One raised from another keeps them."""
        return self.__cause__.details() if isinstance(self.__cause__, LedgerError) else []


@contextmanager
def blaming(field: str | None) -> Iterator[None]:
    """What is refused in here is the fault of one field."""
    try:
        yield
    except Refused as refusal:
        refusal.field = refusal.field or field
        raise


class Refused(LedgerError):
    """The request breaks a rule or a limit."""


class TooMany(Refused):
    """A player has asked more often than a player may."""


class NotFound(Refused):
    """A name, number or file that leads nowhere."""


class Conflict(Refused):
    """The campaign has changed since the request was drawn up."""


class Unavailable(LedgerError):
    """The database is locked, read-only, full or out of reach."""


class Damaged(LedgerError):
    """What is stored is not what was written."""

    def __init__(self, damage: str) -> None:

        super().__init__(
            say("The campaign is damaged: {damage}.", damage),
            say("Go back to a backup, or save what is readable with {`warledger recover`}."),
        )
        self.damage = damage


def unknown(what: str, given: str, known: Iterable[str], otherwise: str = "") -> NotFound:
    """The error for an unknown name, with the nearest known one if any is near."""
    spellings = {name.casefold(): name for name in known}
    wanted = given.casefold()
    near = get_close_matches(wanted, spellings, n=1, cutoff=0.65) or [
        spelling for spelling in spellings if wanted and wanted in spelling
    ]
    advice = say('Did you mean "{name}"?', spellings[near[0]]) if near else otherwise
    return NotFound(say('There is no {what} "{given}".', what, given), advice)


class Unconfirmed(LedgerError):
    """Something was written, or may have been. The message says how to find out."""


class MissingGame(LedgerError):
    """The campaign holds something of a game that is not installed."""

    def __init__(self, kind: str, packages: Sequence[str]) -> None:
        super().__init__(
            say(
                'This campaign holds a "{kind}", which needs the package {packages}.',
                *(kind, listed(packages, "or")),
            ),
            say(
                "Install that version or a later one. "
                "{`backup`} and {`export`} to JSONL work without it."
            ),
        )
        self.packages = packages
