"""Names and notes: any printable text, matched loosely and shown as typed."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator

from ledger.values import limits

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


def file_stem(name: str) -> str:
    """Its words alone, which no system takes for a folder or a flag."""
    return "-".join(re.findall(r"\w+", folded(name)))[:_LONGEST_FILE_NAME]


def printable(text: str) -> str:
    """The text with whatever could drive a terminal spelt out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def without_passwords(text: str) -> str:
    """For a message that may repeat a database URL typed in the wrong place."""
    text = re.sub(r"(\w:/+[^\s:/@]*:)\S+@", r"\1***@", text)
    return re.sub(r"(password=)[^\s&]+", r"\1***", text)


def _checked(text: str, longest: int) -> str:
    text = text.strip(" ")
    if len(text) > longest:
        raise ValueError(f"is {len(text):,} characters long, and the limit is {longest:,}")
    if found := _UNPRINTABLE.search(text):
        raise ValueError(f"must not hold the control character U+{ord(found[0]):04X}")
    if all(unicodedata.category(character) in ("Zs", "Cf") for character in text):
        raise ValueError("must not be empty")
    return text


def checked_name(text: str) -> str:
    return _checked(text, limits.NAME_LENGTH)


def checked_note(text: str) -> str:
    return _checked(text, limits.NOTE_LENGTH)


Name = Annotated[str, AfterValidator(checked_name)]
Note = Annotated[str, AfterValidator(checked_note)]
