"""Fitting a clause to an order. Every phrase must find its place, so that none is ignored."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from ledger.games.last_war.orders.actions import ACTIONS
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.sentences.grammar import WHO, OrderClause, WordGroup
from ledger.games.last_war.sentences.words import sense_of
from ledger.games.last_war.war.movement import has_ships, has_soldiers
from ledger.plugin.values import Refused
from ledger.plugin.words import joined, listed, say
from ledger.plugin.world import Thing, World


class Unclear(Refused):
    """The sentence was understood well enough to say that it must not be carried out."""


def either(spellings: Iterable[str], world: World) -> Unclear:
    """Each may be several orders, parted by semicolons."""
    lines = ([order_line(it, world) for it in each.split("; ")] for each in islice(spellings, 6))
    some = [say('"{text}"', joined(each, "; ")) for each in lines]
    return Unclear(
        say("This could mean {some}.", listed(some, "or")), say("Write the one that you mean.")
    )


class ClauseReading:
    """One try at reading a clause as one action."""

    def __init__(
        self,
        sheet: SheetSoFar,
        action: str,
        clause: OrderClause,
        places: dict[int, int],
        army: Thing | None,
    ) -> None:
        self.sheet, self.world, self.action = sheet, sheet.world, action
        self._spelling = sheet.book_actions.get(action) or ACTIONS[action]
        self.left = list(clause.phrases)
        # Whether the verb has other meanings, which the facts may then rule out.
        self.one_of_several = clause.verb is not None and len(clause.verb.actions) > 1
        # Where each army stands by now, and the one last spoken of.
        self.places, self.army = dict(places), army
        # Whether the order is for "everyone else".
        self.is_for_the_rest = False

    def phrases(self, *kinds: str, roles: Sequence[str] | None = None) -> list[WordGroup]:
        taken = [p for p in self.left if p.kind in kinds and (roles is None or p.role in roles)]
        self.left = [phrase for phrase in self.left if phrase not in taken]
        return taken

    def maybe(self, *kinds: str, roles: Sequence[str] | None = None) -> Any:
        taken = self.phrases(*kinds, roles=roles)
        if len(taken) > 1:
            raise Refused(
                say(
                    'One order cannot have both "{text}" and "{taken_text}".',
                    *(taken[0].text, taken[1].text),
                )
            )
        return taken[0].value if taken else None

    def one(self, *kinds: str, roles: Sequence[str] | None = None) -> Any:
        if (value := self.maybe(*kinds, roles=roles)) is None:
            raise self.incomplete()
        return value

    def incomplete(self) -> Refused:
        return self._spelling.incomplete()

    def other_faction(self) -> Thing:
        """In "Karsk declares war", Karsk is no target."""
        for phrase in self.left:
            if phrase.kind == "FACTION" and phrase.before_verb and not phrase.role:
                raise Refused(say("A sheet cannot give orders for {value}.", phrase.value.name))
        faction: Thing = self.one("FACTION")
        return faction

    def armies(self, fits: Callable[[int], bool], spell: Callable[[Thing], str]) -> list[str]:
        """The order for each army that is named, or else for the only one that fits."""
        named = self.phrases(*WHO, roles=("", "WITH", "OF", "FOR", "TO"))
        forces = self.phrases("FORCE")
        if len(named) > 1 and any(not p.coupled or p.role != named[0].role for p in named[1:]):
            raise Refused(
                say(
                    'One order cannot have both "{text}" and "{named_text}".',
                    *(named[0].text, named[1].text),
                )
            )
        if named and forces and (forces[0].coupled or named[0].coupled):
            raise Refused(say('Say which army is meant by "{text}".', forces[0].text))
        self.finish()
        groups = [phrase for phrase in named if phrase.kind != "ARMY"]
        if groups and len(named) > 1:
            raise Refused(say('Give "{text}" an order of its own.', groups[0].text))
        able = [each for each in self._standing() if self._fits(each, *forces, *groups)]
        if groups:
            armies, self.is_for_the_rest = able, groups[0].kind == "REST"
            if not armies:
                raise Refused(say('No army answers to "{text}".', groups[0].text))
        else:
            armies = [p.value for p in named] or [self.army or self._only(able, fits, spell)]
        for phrase in forces:
            if not any(self._fits(army, phrase) for army in armies):
                raise Refused(say('"{text}" does not fit {army}.', phrase.text, armies[0].name))
        self.army = armies[0] if len(armies) == 1 and not groups else None
        return [spell(army) for army in armies]

    def _standing(self) -> list[Thing]:
        return [army for army in self.sheet.armies if self.sheet.units[army.id]]

    def _fits(self, army: Thing, *phrases: WordGroup) -> bool:
        """A fleet has ships, and a regiment soldiers. Anything may be called an army."""
        units, nouns = self.sheet.units[army.id], {sense_of(p.value.split()[-1]) for p in phrases}
        needs = {"fleet": has_ships, "regiment": has_soldiers}
        return all(has(self.world, units) for noun, has in needs.items() if noun in nouns)

    def _only(
        self, armies: list[Thing], fits: Callable[[int], bool], spell: Callable[[Thing], str]
    ) -> Thing:
        fitting = armies if len(armies) == 1 else [army for army in armies if fits(army.id)]
        if len(fitting) > 1:
            raise either(map(spell, fitting), self.world)
        if not fitting:
            names = listed((army.name for army in self._standing()), "or")
            raise Refused(
                say("No army is placed to do that by then."),
                say("Say which is meant: {names}.", names) if self._standing() else "",
            )
        return fitting[0]

    def finish(self) -> None:
        self.phrases("FORCE")
        self.left = [
            p for p in self.left if p.kind != "SELF" or not (p.before_verb or p.role == "OF")
        ]
        if self.left:
            raise Refused(
                say('"{text}" has no place in this order.', self.left[0].text),
                say("Write: {form}", self._spelling.spelling),
            )
