"""A battle made ready to be fought again and again, by the very rules that fight the real one."""

from dataclasses import dataclass, replace

from ledger.events.battles import SIDES, BattleRecorded, Side, SidesHandedOver
from ledger.rules.fighting import Rehearsal, Tally
from ledger.rules.rulebook import Rulebook
from ledger.values.dice import Dice
from projections.fold import apply
from projections.snapshots import freeze, thaw
from projections.world import Battle, World


@dataclass(frozen=True)
class _Staged:
    world: bytes
    games: Rulebook

    def __call__(self, dice: Dice) -> Tally:
        world = thaw(self.world, self.games)
        (battle,) = world.battles.values()
        units = {side: [world.units[unit] for unit in getattr(battle, side)] for side in SIDES}
        men = {side: sum(unit.men for unit in units[side]) for side in SIDES}
        victors: Side | None = None
        for event in Rulebook.of(world).battle_rules(battle.system).fight(world, battle, dice):
            apply(world, event)
            if isinstance(event, BattleRecorded) and event.victors != "nobody":
                victors = event.victors
        return Tally(victors, {s: men[s] - sum(unit.men for unit in units[s]) for s in SIDES})


def rehearsal(world: World, battle: Battle) -> Rehearsal:
    """Only the battle's own units go along, since the world is copied for every run."""
    if own := Rulebook.of(world).battle_rules(battle.system).rehearsal:
        return own(world, battle)
    apply(world, SidesHandedOver(day=world.day, battle=battle.id, automatic=SIDES))
    stage = World(day=world.day, house_rules=world.house_rules, open_battles=[battle.id])
    stage.enrol(stage.battles, replace(battle))
    for unit in (world.units[each] for each in battle.attackers + battle.defenders):
        stage.enrol(stage.units, replace(unit, army=None, training=None))
    for character in world.characters.values():
        stage.enrol(stage.characters, replace(character))
    stage.names |= {faction.id: faction.name for faction in world.factions.values()}
    return _Staged(freeze(stage), Rulebook.of(world))
