"""Keyed dice: a roll depends on the seed and its key, and on nothing that came before."""

import re
import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256, shake_256
from typing import Any

from ledger.values.errors import Refused
from ledger.values.model import Model
from ledger.values.names import slug
from ledger.values.wording import listed


class Roll(Model):
    key: str
    sides: int
    value: int
    typed: bool = False
    rerolls: int = 0
    # For a pool: how many dice were thrown, how many of the best count, and what they showed.
    dice: int | None = None
    kept: int | None = None
    faces: tuple[int, ...] | None = None

    def __str__(self) -> str:
        if not self.key:
            return "a roll"
        verb = "typed in" if self.typed else "rerolled" if self.rerolls else "rolled"
        die = "a " if self.dice is None else self.dice
        best = "" if self.kept is None else f"the best {self.kept} of "
        return f"{verb} {self.value} on {best}{die}d{self.sides}, key {self.key}"


def veiled(value: Any) -> Any:
    """A copy in which every roll, however deep, has only its die and what it showed."""
    if isinstance(value, Roll):
        return value.model_copy(update={"key": "", "typed": False, "rerolls": 0})
    if isinstance(value, Model):
        return value.model_copy(update={name: veiled(each) for name, each in value})
    if isinstance(value, dict):
        return {key: veiled(each) for key, each in value.items()}
    return type(value)(map(veiled, value)) if isinstance(value, tuple | list) else value


def aside(*rolls: Roll | None) -> str:
    """Rolls in brackets, to follow a sentence. Veiled ones say nothing."""
    known = [str(roll) for roll in rolls if roll and roll.key]
    return f" ({'; '.join(known)})" if known else ""


@dataclass(frozen=True, slots=True)
class Say:
    """The GM's say in one roll to come."""

    typed: int | None = None
    rerolls: int = 0


_NO_SAY = Say()


class RollDoesNotFit(Refused):
    field = "roll"

    def __init__(self, key: str, value: int, sides: int, dice: int = 1) -> None:
        what = f"die, which has {sides} sides"
        if dice != 1:
            what = f"dice, which give {dice} to {dice * sides}"
        super().__init__(
            f"The typed roll of {value} for {key} does not fit its {what}. "
            "Type another, with --roll or `dice set`, or leave it to `dice reroll`."
        )
        self.key, self.sides = key, sides


class Dice:
    def __init__(self, seed: str, says: Mapping[str, Say]) -> None:
        self.seed, self.says = seed, says

    def say(self, key: str) -> Say:
        return self.says.get(key, _NO_SAY)

    def roll(self, key: str, sides: int) -> Roll:
        say = self.say(key)
        if say.typed is not None:
            if not 1 <= say.typed <= sides:
                raise RollDoesNotFit(key, say.typed, sides)
            return Roll(key=key, sides=sides, value=say.typed, typed=True)
        digest = sha256(f"{self.seed}\n{key}\n{say.rerolls}".encode()).digest()
        # Scaled rather than taken modulo, so that better odds never turn a success into a failure.
        value = (int.from_bytes(digest[:8]) * sides >> 64) + 1
        return Roll(key=key, sides=sides, value=value, rerolls=say.rerolls)

    def pool(self, key: str, dice: int, kept: int | None = None) -> Roll:
        """The sum of six-sided dice. One more die leaves the others as they fell."""
        say, counting = self.say(key), dice if kept is None else kept
        kept = None if counting == dice else kept
        if say.typed is not None:
            if not counting <= say.typed <= 6 * counting:
                raise RollDoesNotFit(key, say.typed, 6, counting)
            return Roll(key=key, sides=6, value=say.typed, typed=True, dice=dice, kept=kept)
        digest = shake_256(f"{self.seed}\n{key}\n{say.rerolls}".encode()).digest(4 * dice)
        faces = tuple([(word * 6 >> 32) + 1 for word in struct.unpack(f">{dice}I", digest)])
        value = sum(faces) if kept is None else best_of(faces, kept)
        return Roll(
            key=key, sides=6, value=value, rerolls=say.rerolls, dice=dice, kept=kept, faces=faces
        )


def best_of(faces: Iterable[int], kept: int) -> int:
    return sum(sorted(faces, reverse=True)[:kept])


class TableDice(Dice):
    """Dice with physical rolls laid over them, each for the next key that has its name in it."""

    def __init__(self, dice: Dice, typed: Iterable[tuple[str, str]]) -> None:
        super().__init__(dice.seed, dice.says)
        self._asked: list[str] = []
        self._waiting: list[tuple[str, int]] = []
        for name, values in typed:
            if not re.fullmatch(r"[0-9]{1,6}(?:[ ,]+[0-9]{1,6})*", values):
                raise Refused(f'Write --roll {name}=NUMBER, or several as 4,2, not "{values}".')
            self._waiting += ((slug(name), int(each)) for each in re.findall("[0-9]+", values))

    def say(self, key: str) -> Say:
        self._asked.append(key)
        for name, value in self._waiting:
            if f"/{name}/" in f"{key}/":
                self._waiting.remove((name, value))
                return Say(typed=value)
        return super().say(key)

    def require_all_used(self) -> None:
        for name, value in self._waiting:
            raise Refused(
                f"No roll took {name}={value}. Name one of the parts between the slashes of a key: "
                f"this action rolls {listed(self._asked)}."
            )


def seed_hash(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()
