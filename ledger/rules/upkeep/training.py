"""Training raises Skill, and drill raises Movement, under trainers who are better at them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from ledger.events.training import TrainingBegan, TrainingEnded, TrainingSettled, TrainingWasted
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.fields import added, doc
from ledger.rules.references import CharacterRef, UnitRef
from ledger.rules.upkeep import bodies, formulas, settings
from ledger.rules.upkeep.weapon_skills import GENERIC, weapon_level
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.fixed import ONE, Fixed, divide_up, shown, times
from ledger.values.messages import listed, say, template
from ledger.values.names import Name, folded
from ledger.values.numbers import Positive
from ledger.values.settings import HouseRules
from ledger.values.wording import men
from projections.world import Character, Training, Unit, World

_ABSENT = {
    "wounded": template("{trainer} is wounded"),
    "captured": template("{trainer} is captured"),
    "dead": template("{trainer} is dead"),
}


@dataclass(frozen=True)
class _Exercise:
    unit: Unit
    trainers: Sequence[Character]
    drilling: bool
    named: str | None = None

    @property
    def taught(self) -> str:
        drill = "riding" if self.unit.mount else "running"
        return self.named or (drill if self.drilling else GENERIC)

    def level_of(self, trainer: Character) -> int:
        return (
            weapon_level(trainer) if self.taught == GENERIC else trainer.skills.get(self.taught, 0)
        )

    @property
    def level(self) -> Fixed:
        return formulas.movement(self.unit) if self.drilling else self.unit.skill

    @property
    def weakest(self) -> Character:
        return min(self.trainers, key=self.level_of)

    @property
    def cap(self) -> int:
        return self.level_of(self.weakest)

    @property
    def capped(self) -> bool:
        return self.level >= self.cap * ONE

    def obstacle(self, rules: HouseRules) -> str | None:
        for trainer in self.trainers:
            if trainer.absence:
                return say(_ABSENT[trainer.absence], trainer.name)
        if self.capped:
            has = self.cap or say("none ({--teach} names another skill)")
            attribute = say("Movement") if self.drilling else say("Skill")
            return say(
                "{weakest} needs a {taught} skill above the unit's {attribute} of {level}, "
                "and has {has}",
                *(self.weakest.name, self.taught, attribute, shown(self.level), has),
            )
        needed = divide_up(self.unit.roll, settings.MEN_PER_LEADERSHIP(rules))
        levels = [trainer.skills.get("leadership", 0) for trainer in self.trainers]
        leadership = sum(levels) if settings.POOLED_LEADERSHIP(rules) == "yes" else max(levels)
        if leadership < needed:
            return say(
                "Leadership {needed:,} is needed for {men}, "
                "and the trainers have {leadership:,} (setting {setting})",
                *(needed, men(self.unit.roll), leadership, settings.MEN_PER_LEADERSHIP.name),
            )
        return None


class Train(Command):
    """Set a unit to train. It is settled at each month's start."""

    kind = "unit train"
    positional = ("unit",)
    usual = ("trainer", "months")
    labels = {"trainer": "Trainers", "stop": "Stop training", "teach": "Skill to teach"}

    unit: Annotated[UnitRef, doc("The unit.")]
    trainer: Annotated[
        Sequence[CharacterRef], doc("Who teaches it. Several pool their Leadership.")
    ] = []
    months: Annotated[Positive | None, doc("How long. By default, until stopped or capped.")] = None
    drill: Annotated[bool, doc("Raise Movement rather than Skill.")] = False
    stop: Annotated[bool, doc("End the unit's training.")] = False
    teach: Annotated[
        Name | None, added("The trainers' skill to teach. By default, their best weapon.", "SKILL")
    ] = None

    def decide(self, world: World, dice: Dice) -> Events:
        unit = bodies.active_unit(world, self.unit)
        if not self.stop:
            yield self._begin(world, unit)
        elif self.trainer or self.months or self.drill or self.teach:
            raise Refused(say("{--stop} ends the training, and takes no other flag."))
        elif unit.training:
            reason = say("the GM stopped it")
            yield TrainingEnded(day=world.day, faction=unit.faction, unit=unit.id, reason=reason)
        else:
            raise Refused(say("{unit} is not training.", unit.name))

    def _begin(self, world: World, unit: Unit) -> TrainingBegan:
        ids = tuple(dict.fromkeys(world.characters.find(each).id for each in self.trainer))
        if not ids:
            raise Refused(
                say("Name a trainer with {--trainer}, or end the training with {--stop}.")
            )
        _require_free_trainers(world, unit, ids)
        trainers = [world.characters[trainer] for trainer in ids]
        named = self.teach and folded(self.teach)
        drilling = self.drill or (not named and _can_only_drill(world, unit, trainers))
        exercise = _Exercise(unit, trainers, drilling, named)
        if obstacle := exercise.obstacle(world.house_rules):
            raise Refused(say("{unit} cannot train: {obstacle}.", unit.name, obstacle))
        old = unit.training
        continued = old if old and old.drilling == exercise.drilling else None
        return TrainingBegan(
            day=world.day,
            faction=unit.faction,
            unit=unit.id,
            trainers=ids,
            drilling=exercise.drilling,
            months=self.months,
            since=continued.since if continued else world.day,
            carried=continued.carried if continued else 0,
            teaches=named,
        )

    def remarks(self, world: World) -> Remarks:
        unit = world.units.ever(self.unit)
        if self.drill or not (unit.training and unit.training.drilling):
            return {}
        trainers = listed(world.names[trainer] for trainer in unit.training.trainers)
        warning = say(
            "{trainers} can only drill {unit}, which raises Movement. "
            "To raise its Skill, name the skill to teach with {--teach}.",
            *(trainers, unit.name),
        )
        return {"warnings": [warning]}


def _can_only_drill(world: World, unit: Unit, trainers: Sequence[Character]) -> bool:
    any_weapon = settings.TRAINING_BEFORE_DRILL(world.house_rules) == "any"
    armed = any(GENERIC in each.skills or (any_weapon and weapon_level(each)) for each in trainers)
    return not armed and _Exercise(unit, trainers, drilling=True).cap > 0


def _require_free_trainers(world: World, unit: Unit, trainers: Sequence[int]) -> None:
    for other in world.units.values():
        if other.training and other is not unit:
            for busy in (each for each in trainers if each in other.training.trainers):
                raise Refused(
                    say(
                        "{busy} is training {other}, and a trainer has one unit at a time.",
                        *(world.names[busy], other.name),
                    ),
                    say("End that with {`unit train UNIT --stop`}."),
                )


def settle_training(world: World, day: Day, dice: Dice) -> Events:
    for unit in world.units.values():
        if order := unit.training:
            trainers = [world.characters[trainer] for trainer in order.trainers]
            exercise = _Exercise(unit, trainers, order.drilling, order.teaches)
            yield _month_of(exercise, order, day, world.house_rules)
            endings = {
                say("it is at its trainer's level"): exercise.capped,
                say("its months are up"): order.months_left == 0,
                say("its trainer is dead"): any(trainer.absence == "dead" for trainer in trainers),
            }
            if reason := next((reason for reason, holds in endings.items() if holds), None):
                yield TrainingEnded(day=day, faction=unit.faction, unit=unit.id, reason=reason)


def _month_of(
    exercise: _Exercise, order: Training, day: Day, rules: HouseRules
) -> TrainingSettled | TrainingWasted:
    unit = exercise.unit
    if reason := exercise.obstacle(rules):
        return TrainingWasted(
            day=day, faction=unit.faction, unit=unit.id, carried=order.carried, reason=reason
        )
    days = order.carried + day - order.since
    points, carried = divmod(days, settings.TRAINING_DAYS(rules))
    gain = min(points * ONE, exercise.cap * ONE - exercise.level)
    skill_gain, drill_gain = (0, gain) if order.drilling else (gain, 0)
    morale = formulas.bounded_morale(
        unit.morale + times(skill_gain, settings.TRAINING_MORALE(rules))
    )
    return TrainingSettled(
        day=day,
        faction=unit.faction,
        unit=unit.id,
        drilling=order.drilling,
        days=days,
        days_per_point=settings.TRAINING_DAYS(rules),
        carried=carried,
        cap=exercise.cap,
        gain=gain,
        skill=unit.skill + skill_gain,
        drill=unit.drill + drill_gain,
        morale_gain=morale - unit.morale,
        morale=morale,
    )
