"""The map file: rows of terrain, and lines that say who stands where."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ledger.games.gurps.settings import TERRAIN_NAMES
from ledger.plugin.events import SIDES, Side
from ledger.plugin.values import Hex, Refused, folded, hexes, limits, slug, unknown
from ledger.plugin.words import listed, say
from ledger.plugin.world import Unit

_LETTERS = {
    spelling: letter
    for letter, name in TERRAIN_NAMES.items()
    for spelling in (letter, name, name.removesuffix("s"), f"{name}s")
}
_WORD = re.compile(r"[^\s,;|]+")
_PLAIN_COLUMNS, _PLAIN_ROWS = 12, 8
Sides = Mapping[Side, Sequence[Unit]]


def _fault(line: int, column: int, cause: object) -> Refused:
    return Refused(say("Line {line}, column {column} of the map: {cause}", line, column + 1, cause))


def _letters(number: int, word: re.Match[str], alone: bool) -> str:
    """Only a whole row may run its letters together, or "woods" would pass for five hexes."""
    if letter := _LETTERS.get(word[0].lower()):
        return letter
    for at, part in enumerate(word[0] if alone else [word[0]], word.start()):
        if part.lower() not in TERRAIN_NAMES:
            key = listed(f"{letter} {name}" for letter, name in TERRAIN_NAMES.items())
            raise _fault(number, at, say('"{part}" is no terrain. They are {key}.', part[:20], key))
    return word[0].lower()


def _without_comment(line: str, names: Container[str]) -> str:
    """A # in the name of a unit begins none."""
    name = line.partition(":")[0]
    comment = re.compile(r"(?<!\S)#").search(line, len(name) if folded(name) in names else 0)
    return line[: comment.start()] if comment else line


@dataclass
class _Reading:
    sides: Sides
    rows: list[str] = field(default_factory=list)
    places: dict[int, Hex] = field(default_factory=dict)
    zones: dict[str, list[Hex]] = field(default_factory=dict)

    def row(self, number: int, line: str) -> None:
        if gap := re.search(r"(?:^|[,;])\s*(?=[,;])", line.rstrip(",; \t")):
            raise _fault(number, gap.end(), say('A cell is empty. Write "." for plains.'))
        words = list(_WORD.finditer(line))
        letters = "".join(_letters(number, word, alone=len(words) == 1) for word in words)
        if self.rows and len(letters) != len(self.rows[0]):
            cause = say(
                "The row has {count} hexes, and the first has {row_count}.",
                *(len(letters), len(self.rows[0])),
            )
            raise _fault(number, len(line.rstrip()) - 1, cause)
        if len(letters) > limits.MAP_COLUMNS or len(self.rows) == limits.MAP_ROWS:
            raise _fault(
                number, 0, say("A map is at most {limit} hexes either way.", limits.MAP_COLUMNS)
            )
        self.rows.append(letters)

    def _hexes(self, number: int, line: str, start: int) -> Iterator[Hex]:
        taken = {*self.places.values(), *(each for zone in self.zones.values() for each in zone)}
        for word in re.compile(r"[^\s,;]+").finditer(line, start):
            name = word[0].upper()
            column, row = hexes.place_of(name) if hexes.is_hex(name) else (0, len(self.rows))
            if row >= len(self.rows) or column >= len(self.rows[0]):
                last = hexes.hex_at(len(self.rows[0]) - 1, len(self.rows) - 1)
                cause = say(
                    'There is no hex "{word}". They run from A1 to {last}.', word[0][:20], last
                )
                raise _fault(number, word.start(), cause)
            if name in taken:
                raise _fault(
                    number, word.start(), say("{name} is taken, and a hex holds one unit.", name)
                )
            taken.add(name)
            yield name

    def deployment(self, number: int, line: str) -> None:
        name, _, _ = line.rpartition(":")
        places = list(self._hexes(number, line, len(name) + 1))
        units = {folded(unit.name): unit for side in SIDES for unit in self.sides[side]}
        mended = {unit.first_name: unit for unit in units.values() if unit.first_name not in SIDES}
        if unit := units.get(folded(name)) or mended.get(slug(name)):
            if len(places) != 1 or unit.id in self.places:
                raise _fault(number, len(name), say("Give {unit} one hex, once.", unit.name))
            self.places[unit.id] = places[0]
        elif folded(name) in SIDES:
            self.zones.setdefault(folded(name), []).extend(places)
        else:
            known = [*(unit.name for unit in units.values()), *SIDES]
            raise _fault(number, 0, unknown(say("unit in this battle named"), name.strip(), known))


def _edge(rows: Sequence[str], side: Side) -> list[Hex]:
    """Its edge from the middle outwards, then the next column. Turned about, it is the other's."""
    columns, lines = (
        range(len(rows[0])),
        sorted(range(len(rows)), key=lambda r: abs(2 * r - len(rows))),
    )
    if side == "attackers":
        return [hexes.hex_at(column, row) for column in columns for row in lines]
    return [hexes.hex_at(columns[-1] - c, len(rows) - 1 - r) for c in columns for r in lines]


def _open_plain(sides: Sides) -> list[str]:
    largest = max(map(len, sides.values()))
    rows = min(max(_PLAIN_ROWS, largest + largest % 2), 3 * _PLAIN_ROWS)
    return ["." * (_PLAIN_COLUMNS + 2 * (largest // rows))] * rows


def laid_out(text: str | None, sides: Sides) -> tuple[tuple[str, ...], dict[int, Hex]]:
    """The rows of terrain, and the hex of each unit."""
    reading = _Reading(sides)
    names = {folded(unit.name) for units in sides.values() for unit in units}
    lines = list(enumerate((_without_comment(each, names) for each in (text or "").split("\n")), 1))
    for number, line in lines:
        if _WORD.search(line) and ":" not in line:
            reading.row(number, line)
    if text is not None and not (reading.rows or any(":" in line for _, line in lines)):
        raise Refused(
            say("The map is empty."), say("It needs rows of terrain, such as: . . h h f .")
        )
    reading.rows = reading.rows or _open_plain(sides)
    for number, line in lines:
        if ":" in line:
            reading.deployment(number, line)
    places = reading.places
    for side, other in (SIDES, SIDES[::-1]):
        taken = {*places.values(), *reading.zones.get(other, ())}
        spots = dict.fromkeys([*reading.zones.get(side, ()), *_edge(reading.rows, side)])
        free = (spot for spot in spots if spot not in taken)
        for unit in (unit for unit in sides[side] if unit.id not in places):
            if not (spot := next(free, None)):
                raise Refused(say("The map has no hex left for {unit}.", unit.name))
            places[unit.id] = spot
    return tuple(reading.rows), places
