"""What the commands that set figures have in common: each takes FIELD+=N and FIELD-=N too."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self, TypeAlias

from pydantic import ValidationInfo, field_validator

from ledger import rules
from ledger.rules.command import Changes, Command, Events
from ledger.rules.fields import Offering, added
from ledger.rules.references import Binding
from ledger.values.adjustments import (
    Adjusts,
    adjusted,
    bare_plus,
    is_adjustment,
    two_spellings,
    with_sign_moved,
)
from ledger.values.dice import Dice
from ledger.values.errors import NotFound, Refused, blaming, unknown
from ledger.values.messages import listed, say
from ledger.values.model import validated
from ledger.values.names import Name, Note, field_name, folded
from projections.world import World


class Ruling(Command):
    """Its entry keeps an adjustment as one, so that a correction carries through it."""

    @property
    def sets_values(self) -> bool:
        return True

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_a_bare_plus(cls, value: Any, info: ValidationInfo) -> Any:
        parameter = cls.parameters().get(info.field_name or "")
        if not parameter or not parameter.is_adjustable or parameter.is_bonus:
            return value
        if parameter.is_pair:
            pairs = value if isinstance(value, list | tuple) else ()
            for pair in (each for each in pairs if isinstance(each, list | tuple) and each):
                if number := bare_plus(pair[-1]):
                    name = f"{parameter.flag}=" * cls.assigns + str(pair[0])
                    raise ValueError(two_spellings(name, number))
        elif number := bare_plus(value):
            name, between = (parameter.flag, "=") if cls.assigns else (f"--{parameter.flag}", " ")
            raise ValueError(two_spellings(name, number, between))
        return value

    def resolved(self, now: Mapping[str, Any]) -> Self:
        """With a figure for each adjustment. `now` is by field, and for pairs then by name."""
        fields = self.model_dump()

        def figure(name: str, was: object, value: Any, *, whole: bool) -> object:
            return adjusted(name, was or 0, value, whole=whole) if is_adjustment(value) else value

        for name, parameter in self.parameters().items():
            if not (parameter.is_adjustable and fields.get(name)):
                continue
            with blaming(name):
                if parameter.is_pair:
                    fields[name] = [
                        (key, figure(key, now[name].get(folded(key)), value, whole=True))
                        for key, value in fields[name]
                    ]
                else:
                    is_whole = parameter.type is int
                    fields[name] = figure(parameter.flag, now[name], fields[name], whole=is_whole)
        try:
            return validated(type(self), fields)
        except Refused as refusal:
            with blaming(refusal.field):
                raise Refused(
                    say("{refusal} That is what the change would make it.", refusal)
                ) from refusal


FieldValues: TypeAlias = Annotated[
    Sequence[tuple[Name, Annotated[Note, Adjusts()]]] | None,
    added("One of the house book's fields. Its own name will do, as in supplies=3.", "FIELD=VALUE"),
]


def fields_offered(noun: str) -> Offering:
    return Offering(lambda world: world.fields_of(noun))


class RulesOnFields(Ruling):
    """A `set` that also takes the house book's fields, in a `field` of the type `FieldValues`."""

    assigns = True

    @abstractmethod
    def rule(self, world: World) -> Events:
        """The ruling on the built-in values. By then `field` is None."""

    @classmethod
    def from_text(cls, fields: Mapping[str, Any], changes: Changes) -> Self:
        built_in, earlier = [], dict(fields.get("field") or ())
        values = dict(earlier)
        for flag, text in (with_sign_moved(*change) for change in changes):
            try:
                cls.field_named(flag)
                built_in.append((flag, text))
            except NotFound:
                # Only the campaign knows whether it is the book's.
                values[field_name(flag)] = text
        # An empty value takes an earlier one out, as a correction does.
        pairs = [(name, text) for name, text in values.items() if text or name not in earlier]
        others = {name: value for name, value in fields.items() if name != "field"}
        return super().from_text(others | ({"field": pairs} if pairs else {}), built_in)

    def bound(self, binding: Binding) -> Self:
        self._require_known(binding.world)
        return super().bound(binding)

    def _require_known(self, world: World) -> None:
        books = world.fields_of(self.positional[0])
        for name, _ in getattr(self, "field", None) or ():
            if field_name(name) not in books:
                known = [*(each.flag for each in self.parameters().values()), *books]
                known = [each for each in known if each not in ("field", *self.positional)]
                advice = say("It has {field_list}.", listed(known))
                raise unknown(say("{kind} field", self.kind), name, known, advice)

    def decide(self, world: World, dice: Dice) -> Events:
        self._require_known(world)
        noun, values = self.positional[0], getattr(self, "field", None)
        thing = world.things(noun).find(getattr(self, noun))
        rest = self.model_copy(update={"field": None})
        if values:
            yield from rules.house.fields.ruled(world, thing, values)
        if rest.given() or not values:
            yield from rest.rule(world)

    def given(self) -> dict[str, Any]:
        given = super().given()
        values = given.pop("field", None) or ()
        return given | dict(values)
