"""Turns, melee, split fire, wounds, surrender and flight."""

from collections.abc import Iterable, Sequence

from ledger.games.mahar import settings
from ledger.games.mahar.events import (
    Band,
    BandActed,
    BandAttacked,
    BandSurrendered,
    MaharTurnBegan,
    Trial,
)
from ledger.games.mahar.state import MaharField
from ledger.games.mahar.trials import Trials
from ledger.plugin.battles import Arena
from ledger.plugin.events import SIDES, Events, Side
from ledger.plugin.values import ONE, Dice, Refused, divide_up
from ledger.plugin.words import say
from ledger.plugin.world import Battle, World

_ATTRIBUTES = ("skill", "speed", "morale", "threshold", "protection", "fire_attack", "fire_damage")


def split_fire(band: Band, targets: int) -> tuple[int, int]:
    """The attack level and the damage level of each shot."""
    damage = max(min(1, band.fire_damage), band.fire_damage - (targets - 1))
    return max(1, band.fire_attack // targets), damage


class MaharCombat(Arena[Band]):
    def __init__(
        self,
        world: World,
        battle: Battle,
        dice: Dice | None = None,
        results: Iterable[tuple[str, str]] = (),
    ) -> None:
        super().__init__(world, battle, dice)
        assert isinstance(battle.state, MaharField)
        self.state, self.figures = battle.state, battle.state.figures
        self.trials = Trials(self.dice, self.rules, results)

    def present(self, side: Side | None = None) -> list[int]:
        return [
            unit
            for unit, band in self.figures.items()
            if band.standing in ("fighting", "fleeing") and side in (None, band.side)
        ]

    def next_to_act(self) -> int | None:
        """Among equals the sides go first by turns."""
        waiting = [unit for unit in self.present() if not self.figures[unit].acted]
        in_order = waiting if self.state.turn % 2 else waiting[::-1]
        return max(in_order, key=lambda unit: self.figures[unit].initiative, default=None)

    def is_decided(self) -> bool:
        last_turn = self.state.turn >= settings.TURNS(self.rules) and self.next_to_act() is None
        return last_turn or not all(map(self.present, SIDES))

    def is_caught(self, unit: int) -> bool:
        return any(self.figures[each].standing == "fighting" for each in self.figures[unit].engaged)

    def _require_fighting(self) -> None:
        if self.is_decided():
            raise Refused(
                say("The fighting is over."), say("{`mahar treat`} the dying, or {`battle end`}.")
            )

    def require_turn(self, unit: int) -> int:
        self._require_fighting()
        if (first := self.next_to_act()) is None:
            raise Refused(
                say("No unit has an action left."), say("Begin a turn with {`mahar turn`}.")
            )
        if self.figures[unit].standing != "fighting" or self.figures[unit].acted:
            raise Refused(say("{unit} has no action left in this turn.", self.names[unit]))
        if self.figures[first].initiative > self.figures[unit].initiative:
            raise Refused(
                say("The higher initiative acts first, and {first} has it.", self.names[first])
            )
        return unit

    def can_harm(self, unit: int, target: int) -> bool:
        band, enemy = self.figures[unit], self.figures[target]
        return enemy.standing != "fleeing" or band.initiative > enemy.initiative

    def _require_target(self, unit: int, target: int) -> None:
        if target not in self.present() or self.figures[target].side == self.figures[unit].side:
            raise Refused(say("{target} is no enemy on the field.", self.names[target]))
        if not self.can_harm(unit, target):
            raise Refused(
                say(
                    "It takes the initiative to harm fugitives, and {target} has it.",
                    self.names[target],
                )
            )

    def _key(self, unit: int, *matters: str) -> str:
        return self.key(self.state.turn, self.key_of(unit), *matters)

    def begin_turn(self) -> Events:
        self._require_fighting()
        if (unit := self.next_to_act()) is not None:
            raise Refused(
                say(
                    "Turn {turn} is not over: {unit} has yet to act.",
                    *(self.state.turn, self.names[unit]),
                )
            )
        turn, rolls, recovered = self.state.turn + 1, [], []
        figures: dict[int, Band] = {}
        for unit in self.present():
            band = self.figures[unit]
            rolls.append(self.dice.pool(self.key(turn, self.key_of(unit), "initiative"), 2))
            quiet = 0 if band.hurt or not band.damage else band.quiet + 1
            damage = 0 if quiet >= settings.RECOVERY(self.rules) else band.damage
            recovered += [unit] * (damage < band.damage)
            initiative = band.speed + rolls[-1].value
            figures |= self.changed(
                unit, initiative=initiative, acted=False, hurt=False, quiet=quiet, damage=damage
            )
        yield MaharTurnBegan(
            **self.stamp(turn=turn, rolls=tuple(rolls), recovered=tuple(recovered), figures=figures)
        )

    def melee(self, unit: int, target: int) -> Events:
        self._require_target(unit, target)
        skill = self.figures[unit].skill
        attack, contest = self.trials.simple(self._key(unit, "attack"), skill), None
        if attack.margin >= 0:
            contest = self.trials.opposed(self._key(unit), skill, self.figures[target].skill)
        yield from self._strike(
            unit, target, attack, max(0, contest.margin) if contest else 0, contest
        )

    def shoot(self, unit: int, targets: Sequence[int]) -> Events:
        if not self.figures[unit].fire_attack:
            raise Refused(say("{unit} has no firepower.", self.names[unit]))
        if len(set(targets)) < len(targets):
            raise Refused(say("A unit cannot take the same target more than once in a turn."))
        for target in targets:
            self._require_target(unit, target)
        (level, damage), missed = split_fire(self.figures[unit], len(targets)), 0
        for target in targets:
            attack = self.trials.simple(
                self._key(unit, self.key_of(target), "attack"), level, missed
            )
            missed += attack.margin < 0
            yield from self._strike(unit, target, attack, damage * (attack.margin >= 0), shot=True)

    def _strike(
        self,
        unit: int,
        target: int,
        attack: Trial,
        damage: int,
        contest: Trial | None = None,
        shot: bool = False,
    ) -> Events:
        band, own = self.figures[target], self.figures[unit]
        engaged = contest is not None and target not in own.engaged
        protection = band.protection + band.fortification
        taken, dying, weaker = max(0, damage - protection), 0, {}
        if taken and taken >= band.threshold:
            dying = divide_up(band.men * settings.DYING(self.rules), ONE)
            weaker = {name: max(0, getattr(band, name) - 1) for name in _ATTRIBUTES}
        figures = self.changed(
            target,
            **weaker,
            damage=band.damage + taken,
            hurt=band.hurt or taken > 0,
            men=band.men - dying,
            dying=band.dying + dying,
            engaged=band.engaged + (unit,) * engaged,
        ) | self.changed(unit, acted=True, engaged=own.engaged + (target,) * engaged)
        yield BandAttacked(
            **self.stamp(unit=unit, target=target, attack=attack, contest=contest, shot=shot),
            damage=damage,
            protection=protection,
            seriously_wounded=dying,
            figures=figures,
        )
        after = figures[target]
        if taken and (after.damage >= after.morale or not after.men):
            figures = self.changed(target, standing="surrendered")
            yield BandSurrendered(**self.stamp(unit=target, figures=figures))

    def flee(self, unit: int) -> Events:
        band = self.figures[unit]
        trial = self.trials.simple(self._key(unit, "speed"), band.speed)
        if trial.margin >= (settings.EXCELLENT(self.rules) if self.is_caught(unit) else 0):
            deed, figures = "took flight", self.changed(unit, acted=True, standing="fleeing")
        else:
            deed, figures = "failed to break off", self.changed(unit, acted=True)
        yield BandActed(**self.stamp(unit=unit, deed=deed, trial=trial, figures=figures))

    def escape(self, unit: int) -> Events:
        figures = self.changed(unit, acted=True, standing="escaped")
        yield BandActed(**self.stamp(unit=unit, deed="escaped", figures=figures))

    def wait(self, unit: int) -> Events:
        yield BandActed(
            **self.stamp(unit=unit, deed="waited", figures=self.changed(unit, acted=True))
        )

    def treat(self, unit: int) -> Events:
        if not (band := self.figures[unit]).dying:
            raise Refused(say("Nobody in {unit} is dying.", self.names[unit]))
        figures = self.changed(unit, dying=0, treated=band.treated + band.dying)
        yield BandActed(**self.stamp(unit=unit, deed="had its dying treated", figures=figures))
