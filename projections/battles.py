"""The battles that have been fought, and those that are still open."""

from ledger.events.battles import SIDES, BattleBegan, BattleDetail, BattleRecorded, SidesHandedOver
from projections.projection import Projection
from projections.world import Battle, World

battles = Projection()


@battles.on(BattleBegan)
def _begin(world: World, event: BattleBegan) -> None:
    battle = Battle(
        id=event.battle,
        name=event.name,
        key=event.key,
        day=event.day,
        system=event.system,
        attackers=event.attackers,
        defenders=event.defenders,
    )
    world.enrol(world.battles, battle)
    world.open_battles.append(battle.id)


@battles.on(SidesHandedOver)
def _hand_over(world: World, event: SidesHandedOver) -> None:
    world.battles[event.battle].automatic = event.automatic


@battles.on(BattleDetail)
def _note_rolls(world: World, event: BattleDetail) -> None:
    battle = world.battles.get(event.battle)
    if battle and battle.state and len(battle.automatic) < len(SIDES):
        battle.rolled += tuple(roll.key for roll in event.dice())


@battles.on(BattleRecorded)
def _end(world: World, event: BattleRecorded) -> None:
    if event.battle in world.battles:
        world.open_battles.remove(event.battle)
    else:
        world.enrol(world.battles, Battle(id=event.battle, name=event.name, day=event.day))
    battle = world.battles[event.battle]
    battle.attackers = battle.defenders = battle.automatic = battle.rolled = ()
    battle.state, battle.factions = None, event.factions
