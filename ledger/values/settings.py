"""Named rule settings. A house rule is kept as text, and its setting reads the value from it."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.fixed import Fixed, fixed
from ledger.values.messages import listed, say
from ledger.values.names import checked_name, folded

T = TypeVar("T")

HouseRules = Mapping[str, str]


# The house rule that picks the edition, and the edition that a new campaign begins with.
EDITION, NEWEST_EDITION = "edition", 3
NEWEST_RULES: HouseRules = {EDITION: str(NEWEST_EDITION)}


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A figure or a table of the rules, which a house rule can change."""

    name: str
    # In the first edition, and in each later one until one has a value of its own for it.
    default: str
    read: Callable[[str], T]
    meaning: str
    # Warledger's own default, where the original rules give none.
    ours: bool = False
    by_edition: dict[str, str] = field(default_factory=dict, repr=False, compare=False)
    _values: dict[str, T] = field(default_factory=dict, repr=False, compare=False)

    def default_under(self, house_rules: HouseRules) -> str:
        if self.by_edition:
            for number in range(int(house_rules.get(EDITION, 1)), 1, -1):
                if text := self.by_edition.get(str(number)):
                    return text
        return self.default

    def text(self, house_rules: HouseRules) -> str:
        return house_rules.get(self.name) or self.default_under(house_rules)

    def __call__(self, house_rules: HouseRules) -> T:
        return self.value_of(self.text(house_rules))

    def value_of(self, text: str) -> T:
        if text not in self._values:
            try:
                self._values[text] = self.read(text)
            except ValueError as error:
                raise Refused(
                    say('The setting {name} {error}, not "{text}".', self.name, error, text)
                ) from error
        return self._values[text]


def edition(number: int, defaults: Mapping[Setting[Any], str]) -> None:
    """Declare the defaults that an edition changes. Later editions keep them."""
    for setting, text in defaults.items():
        setting.by_edition[str(number)] = text


class Settings(list[Setting[Any]]):
    """A game's settings, in the order in which they are declared."""

    def given(self, name: str, default: str, read: Callable[[str], T], meaning: str) -> Setting[T]:
        self.append(setting := Setting(name, default, read, meaning))
        return setting

    def ours(self, name: str, default: str, read: Callable[[str], T], meaning: str) -> Setting[T]:
        self.append(setting := Setting(name, default, read, meaning, ours=True))
        return setting


def whole(least: int = 0, most: int = limits.COUNT) -> Callable[[str], int]:
    """Reads a setting that is a whole number."""

    def read(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,20}", text) and least <= int(text) <= most):
            raise ValueError(say("must be a whole number from {least:,} to {most:,}", least, most))
        return int(text)

    return read


def number(most: int = limits.LEVEL) -> Callable[[str], Fixed]:
    """Reads a setting that is a number, as millionths."""

    def read(text: str) -> Fixed:
        if not (re.fullmatch(r"[0-9]{0,20}\.?[0-9]{1,20}", text) and float(text) <= most):
            raise ValueError(say("must be a number from 0 to {most:,}", most))
        return fixed(float(text))

    return read


def share(text: str) -> Fixed:
    """Reads a setting that is a share, such as 0.2 or 20%, as millionths."""
    try:
        return number(100)(text[:-1]) // 100 if text.endswith("%") else number(1)(text)
    except ValueError:
        raise ValueError(say("must be a share from 0 to 1, or from 0% to 100%")) from None


def one_of(*choices: str) -> Callable[[str], str]:
    """Reads a setting that is one of some words."""

    def read(text: str) -> str:
        if folded(text) not in choices:
            raise ValueError(say("must be {choices}", listed(choices, "or")))
        return folded(text)

    return read


def names(text: str) -> tuple[str, ...]:
    """Names with commas between them, or the word "none"."""
    return () if folded(text) == "none" else tuple(map(checked_name, text.split(",")))


def points(fields: Collection[str] | None = None) -> Callable[[str], dict[str, int]]:
    """Whole numbers by name, as in "offence 2, defence -1". Without fields, any name will do."""

    def read(text: str) -> dict[str, int]:
        items = () if folded(text) in ("", "none") else map(folded, text.split(","))
        found = [re.fullmatch(r"(.+?) +([+-]?[0-9]{1,3})", item) for item in items]
        pairs = {each[1]: int(each[2]) for each in found if each}
        if len(pairs) < len(found) or not set(pairs) <= set(fields or pairs):
            among = say(", the names being among {fields}", listed(fields)) if fields else ""
            raise ValueError(say('must list NAME NUMBER pairs, as in "a 2, b -1"{among}', among))
        return pairs

    return read


def table(read_row: Callable[[str], T]) -> Callable[[str], dict[str, T]]:
    """Rows with semicolons between them, as in "a: ...; b: ...", or the word "none"."""

    def read(text: str) -> dict[str, T]:
        rows = [] if folded(text) == "none" else [row.partition(":") for row in text.split(";")]
        if not all(name.strip() and colon for name, colon, _ in rows):
            raise ValueError(
                say('must be rows with semicolons between them, as in "a: ...; b: ..."')
            )
        return {folded(name): read_row(row) for name, _, row in rows}

    return read


def folded_names(text: str) -> tuple[str, ...]:
    """Reads a setting that lists names, whatever their case."""
    return tuple(map(folded, names(text)))
