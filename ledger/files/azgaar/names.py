"""Names that are free, made from the generator's, which repeat."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count

from ledger.values.names import folded, printable

_LONGEST_NAME = 60
_NUMERALS = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip


def roman(number: int) -> str:
    text = ""
    for letters, worth in _NUMERALS.items():
        times, number = divmod(number, worth)
        text += letters * times
    return text


class Names:
    def __init__(self, taken: Iterable[str], numeral: Callable[[int], str] = str) -> None:
        self._taken, self._numeral = set(map(folded, taken)), numeral
        self._numbers = defaultdict[str, Iterator[int]](lambda: count(2))

    def new(self, name: str, of: str | None = None) -> str:
        name = " ".join(printable(name).split())[:_LONGEST_NAME]
        numbered = (f"{name} {self._numeral(nth)}" for nth in self._numbers[folded(name)])
        wishes = chain([name, *[f"{name} of {of}"] * bool(of)], numbered)
        free = next(each for each in wishes if folded(each) not in self._taken)
        self._taken.add(folded(free))
        return free
