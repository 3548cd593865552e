"""Fitting a clause to an order. Every phrase must find its place, so that none is ignored."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ledger.games.last_war.actions import ACTIONS
from ledger.games.last_war.sentences.grammar import Clause, Phrase
from ledger.games.last_war.sheet_so_far import SheetSoFar
from ledger.values.errors import Refused
from ledger.values.wording import listed
from projections.register import Thing


class Unclear(Refused):
    """The sentence was understood well enough to say that it must not be carried out."""


def either(spellings: Iterable[str]) -> Unclear:
    some = [f'"{each}"' for each in spellings]
    return Unclear(f"This could mean {listed(some[:6], 'or')}. Write the one that you mean.")


class Frame:
    """One try at reading a clause as one action."""

    def __init__(
        self,
        sheet: SheetSoFar,
        action: str,
        clause: Clause,
        places: dict[int, int],
        army: Thing | None,
    ) -> None:
        self.sheet, self.world, self.action = sheet, sheet.world, action
        self.left = list(clause.phrases)
        # Whether the verb has other meanings, which the facts may then rule out.
        self.one_of_several = clause.verb is not None and len(clause.verb.actions) > 1
        # Where each army stands by now, and the one last spoken of.
        self.places, self.army = dict(places), army

    def phrases(self, *kinds: str, roles: Sequence[str] | None = None) -> list[Phrase]:
        taken = [p for p in self.left if p.kind in kinds and (roles is None or p.role in roles)]
        self.left = [phrase for phrase in self.left if phrase not in taken]
        return taken

    def maybe(self, *kinds: str, roles: Sequence[str] | None = None) -> Any:
        taken = self.phrases(*kinds, roles=roles)
        if len(taken) > 1:
            raise Refused(f'One order cannot have both "{taken[0].text}" and "{taken[1].text}".')
        return taken[0].value if taken else None

    def one(self, *kinds: str, roles: Sequence[str] | None = None) -> Any:
        if (value := self.maybe(*kinds, roles=roles)) is None:
            raise self.incomplete()
        return value

    def incomplete(self) -> Refused:
        return ACTIONS[self.action].incomplete()

    def other_faction(self) -> Thing:
        """In "Karsk declares war", Karsk is no target."""
        for phrase in self.left:
            if phrase.kind == "FACTION" and phrase.before_verb and not phrase.role:
                raise Refused(f"A sheet cannot give orders for {phrase.value.name}.")
        faction: Thing = self.one("FACTION")
        return faction

    def armies(self, fits: Callable[[int], bool], spell: Callable[[Thing], str]) -> list[str]:
        """The order for each army that is named, or else for the only one that fits."""
        named = self.phrases("ARMY", roles=("", "WITH", "OF", "FOR", "TO"))
        if len(named) > 1 and any(not p.coupled or p.role != named[0].role for p in named[1:]):
            raise Refused(f'One order cannot have both "{named[0].text}" and "{named[1].text}".')
        self.finish()
        armies = [phrase.value for phrase in named] or [self.army or self._only(fits, spell)]
        self.army = armies[0] if len(armies) == 1 else None
        return [spell(army) for army in armies]

    def _only(self, fits: Callable[[int], bool], spell: Callable[[Thing], str]) -> Thing:
        armies = [army for army in self.sheet.armies if self.sheet.units[army.id]]
        fitting = armies if len(armies) == 1 else [army for army in armies if fits(army.id)]
        if len(fitting) > 1:
            raise either(map(spell, fitting))
        if not fitting:
            names = listed((army.name for army in armies), "or")
            raise Refused(f"No army is placed to do that by then. Say which is meant: {names}.")
        return fitting[0]

    def finish(self) -> None:
        self.phrases("FORCE")
        self.left = [
            p for p in self.left if p.kind != "SELF" or not (p.before_verb or p.role == "OF")
        ]
        if self.left:
            form = f"{self.action}{ACTIONS[self.action].form}"
            raise Refused(f'"{self.left[0].text}" has no place in this order. Write: {form}')
