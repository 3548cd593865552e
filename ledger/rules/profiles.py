"""A unit's profile in a game: what has been set, over what follows from the unit."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import ClassVar, Self

from ledger.events.profiles import SheetChanged, Value
from ledger.rules.command import Events
from ledger.values import limits
from ledger.values.calendar import Day
from ledger.values.dice import Roll
from ledger.values.errors import unknown
from ledger.values.fixed import within
from ledger.values.messages import listed, say
from ledger.values.model import Model, validated
from ledger.values.names import folded, slug
from ledger.values.settings import HouseRules
from projections.world import Unit


def doublings(unit: Unit) -> int:
    """How often a hundred men go into it twice over: what size counts for in a default profile."""
    return max(0, (unit.men // 100).bit_length() - 1)


class Profile(Model):
    """The values that a unit has in one game, each a whole number, a word, or yes or no.

    They get `unit sheet`, import and export, `history`, `why`, `diff` and SQL by themselves.
    """

    game: ClassVar[str]
    # What records a change. A subclass of its own can tell it in the game's words.
    event: ClassVar[type[SheetChanged]] = SheetChanged

    @classmethod
    def usual(cls, unit: Unit, rules: HouseRules) -> dict[str, Value]:
        """The values that follow from the unit. The rest have plain defaults."""
        return {}

    @staticmethod
    def bounded(levels: Mapping[str, int]) -> dict[str, Value]:
        return {field: within(0, level, limits.LEVEL) for field, level in levels.items()}

    @classmethod
    def of(cls, unit: Unit, rules: HouseRules) -> Self:
        """The profile that a unit has now."""
        return cls.model_validate(cls.usual(unit, rules) | unit.sheets.get(cls.game, {}))

    @classmethod
    def is_set(cls, unit: Unit) -> bool:
        """Whether any of its values has been set on a unit."""
        return bool(unit.sheets.get(cls.game))

    @classmethod
    def portable(cls, unit: Unit, rules: HouseRules) -> Mapping[str, Value]:
        """The fields that would give a newly imported unit this same profile."""
        return unit.sheets.get(cls.game, {})

    def require_sound(self, given: Collection[str]) -> None:
        """Refuse fields that the GM has just given, if they contradict the rest."""

    @classmethod
    def field_named(cls, name: str) -> str:
        if (field := slug(name).replace("-", "_")) in cls.model_fields:
            return field
        fields = [each.replace("_", "-") for each in cls.model_fields]
        raise unknown(
            say("{game} field", cls.game), name, fields, say("It has {fields}.", listed(fields))
        )

    @classmethod
    def typed(
        cls, unit: Unit, rules: HouseRules, day: Day, texts: Iterable[tuple[str, str]]
    ) -> Iterator[SheetChanged]:
        """The GM's word on some fields. An empty one follows from the unit again."""
        given = {cls.field_named(name): text.strip() for name, text in texts}
        choices = {k for k, field in cls.model_fields.items() if field.annotation is not str}
        kept = {k: value for k, value in unit.sheets.get(cls.game, {}).items() if k not in given}
        kept |= {k: folded(text) if k in choices else text for k, text in given.items() if text}
        before, after = cls.of(unit, rules), validated(cls, cls.usual(unit, rules) | kept)
        after.require_sound(given)
        yield cls.event(
            day=day,
            faction=unit.faction,
            unit=unit.id,
            system=cls.game,
            changes={field: (getattr(before, field), getattr(after, field)) for field in given},
            unset=tuple(field for field, text in given.items() if not text),
            cause=say("the GM's word"),
        )

    def changed(
        self, unit: Unit, day: Day, cause: str, roll: Roll | None = None, **values: Value
    ) -> Events:
        """What a battle, or time, has done to it."""
        changes = {field: (getattr(self, field), value) for field, value in values.items()}
        if changes := {field: pair for field, pair in changes.items() if pair[0] != pair[1]}:
            yield self.event(
                day=day,
                faction=unit.faction,
                unit=unit.id,
                system=self.game,
                changes=changes,
                cause=cause,
                roll=roll,
            )
