"""Keyed dice: a roll depends on the seed and its key, and on nothing that came before."""

import re
import struct
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256, shake_256
from typing import Any

from ledger.values.errors import Refused
from ledger.values.messages import joined, listed, say
from ledger.values.model import Model
from ledger.values.names import slug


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

    @property
    def most(self) -> int:
        return self.sides * (self.kept or self.dice or 1)

    def __str__(self) -> str:
        if not self.key:
            return say("a roll")
        dice = say("a d{sides}", self.sides) if self.dice is None else f"{self.dice}d{self.sides}"
        dice = dice if self.kept is None else say("the best {kept} of {dice}", self.kept, dice)
        if self.typed:
            return say("typed in {value} on {dice}, key {key}", self.value, dice, self.key)
        if self.rerolls:
            return say("rerolled {value} on {dice}, key {key}", self.value, dice, self.key)
        return say("rolled {value} on {dice}, key {key}", self.value, dice, self.key)


class _BriefRoll(Roll):
    def __str__(self) -> str:
        return say("rolled {value}", self.value)


def _with_rolls(change: Callable[[Roll], Roll], value: Any) -> Any:
    """A copy in which every roll is changed, however deep."""
    if isinstance(value, Roll):
        return change(value)
    within = partial(_with_rolls, change)
    if isinstance(value, Model):
        return value.model_copy(update={name: within(each) for name, each in value})
    if isinstance(value, dict):
        return {key: within(each) for key, each in value.items()}
    return type(value)(map(within, value)) if isinstance(value, tuple | list) else value


def veiled(value: Any) -> Any:
    """A copy in which every roll has only its die and what it showed."""
    unknown = {"key": "", "typed": False, "rerolls": 0}
    return _with_rolls(lambda roll: roll.model_copy(update=unknown), value)


def with_brief_rolls(value: Any) -> Any:
    """A copy whose sentence names no key, for where its rolls are listed beside it."""
    return _with_rolls(lambda roll: _BriefRoll.model_construct(**dict(roll)), value)


def aside(*rolls: Roll | None) -> str:
    """Rolls in brackets, to follow a sentence. Veiled ones say nothing."""
    known = [str(roll) for roll in rolls if roll and roll.key]
    return say(" ({rolls})", joined(known, "; ")) if known else ""


@dataclass(frozen=True, slots=True)
class Say:
    """The GM's say in one roll to come."""

    typed: int | None = None
    rerolls: int = 0


_NO_SAY = Say()


class RollDoesNotFit(Refused):
    field = "roll"

    def __init__(self, key: str, value: int, sides: int, dice: int = 1) -> None:
        what = say("die, which has {sides} sides", sides)
        if dice != 1:
            what = say("dice, which give {dice} to {sides_dice}", dice, dice * sides)
        super().__init__(
            say("The typed roll of {value} for {key} does not fit its {what}.", value, key, what),
            say("Type another, with {--roll} or {`dice set`}, or leave it to {`dice reroll`}."),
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

    def pool(self, key: str, dice: int, kept: int | None = None, sides: int = 6) -> Roll:
        """The sum of several dice. One more die leaves the others as they fell."""
        say, counting = self.say(key), dice if kept is None else kept
        kept = None if counting == dice else kept
        if say.typed is not None:
            if not counting <= say.typed <= sides * counting:
                raise RollDoesNotFit(key, say.typed, sides, counting)
            return Roll(key=key, sides=sides, value=say.typed, typed=True, dice=dice, kept=kept)
        digest = shake_256(f"{self.seed}\n{key}\n{say.rerolls}".encode()).digest(4 * dice)
        faces = tuple([(word * sides >> 32) + 1 for word in struct.unpack(f">{dice}I", digest)])
        value = sum(faces) if kept is None else best_of(faces, kept)
        return Roll(
            key=key,
            sides=sides,
            value=value,
            rerolls=say.rerolls,
            dice=dice,
            kept=kept,
            faces=faces,
        )


class AverageDice(Dice):
    """For a forecast, which must not give the real ones away."""

    def __init__(self) -> None:
        super().__init__("", {})

    def pool(self, key: str, dice: int, kept: int | None = None, sides: int = 6) -> Roll:
        return Roll(key=key, sides=sides, value=(kept or dice) * (sides + 1) // 2, dice=dice)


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
                raise Refused(
                    say(
                        'Write {--roll} {name}=NUMBER, or several as 4,2, not "{values}".',
                        *(name, values),
                    )
                )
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
                say("No roll took {name}={value}.", name, value),
                say(
                    "Name one of the parts between the slashes of a key: "
                    "this action rolls {asked}.",
                    listed(self._asked),
                ),
            )


def seed_hash(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()
