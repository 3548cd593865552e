"""Names and notes: any printable text, matched loosely and shown as typed."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator

from ledger.values import limits
from ledger.values.messages import say

# Controls, line separators, lone surrogates and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_FILE_NAME = 48


def folded(name: str) -> str:
    """What two spellings of one name have in common."""
    if name.isascii():
        return name.strip().lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold()).strip()


def searchable(text: str) -> str:
    """As `folded`, and without accents, for someone who is looking for a name."""
    if text.isascii():
        return folded(text)
    letters = unicodedata.normalize("NFKD", folded(text))
    return "".join(each for each in letters if not unicodedata.combining(each))


def in_order(name: str) -> tuple[object, ...]:
    """A key that sorts names as people do: the 9th before the 1009th."""
    parts = re.split("([0-9]{1,30})", searchable(name))
    return tuple(int(part) if nth % 2 else part for nth, part in enumerate(parts))


def slug(name: str) -> str:
    """A name as one word, for the keys of dice."""
    return "-".join(folded(name).split())


def field_name(typed: str) -> str:
    """A field of the house book, which may be typed with hyphens as a flag is."""
    return folded(typed).replace("-", "_")


def file_stem(name: str) -> str:
    """Its words alone, which no system takes for a folder or a flag."""
    return "-".join(re.findall(r"\w+", folded(name)))[:_LONGEST_FILE_NAME]


def printable(text: str) -> str:
    """The text with whatever could drive a terminal spelt out."""
    spelt, changes = _UNPRINTABLE.subn(lambda found: ascii(found[0])[1:-1], text)
    # A message that needs no change stays one.
    return spelt if changes else text


def without_passwords(text: str) -> str:
    """For a message that may repeat a database URL typed in the wrong place."""
    hidden = re.sub(r"(\w:/+[^\s:/@]*:)\S+@", r"\1***@", text)
    hidden = re.sub(r"(password=)[^\s&]+", r"\1***", hidden)
    return text if hidden == text else hidden


def checked_text(text: str, longest: int) -> str:
    text = text.strip(" ")
    if len(text) > longest:
        raise ValueError(
            say("is {count:,} characters long, and the limit is {longest:,}", len(text), longest)
        )
    if found := _UNPRINTABLE.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise ValueError(say("must not hold the control character {code}", code))
    if all(unicodedata.category(character) in ("Zs", "Cf") for character in text):
        raise ValueError(say("must not be empty"))
    return text


def checked_name(text: str) -> str:
    """A name, tidied, or a `ValueError` that says what is wrong with it."""
    return checked_text(text, limits.NAME_LENGTH)


def checked_note(text: str) -> str:
    """The same for a note, which may be longer."""
    return checked_text(text, limits.NOTE_LENGTH)


Name = Annotated[str, AfterValidator(checked_name)]
Note = Annotated[str, AfterValidator(checked_note)]
