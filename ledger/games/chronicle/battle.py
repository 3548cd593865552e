"""A Chronicle war from its map to its aftermath."""

from collections.abc import Iterable

from ledger.games.chronicle import commander, epics, orders, settings, wounds
from ledger.games.chronicle.board import Epic
from ledger.games.chronicle.clashes import end_clashes, quick_clash, take_areas
from ledger.games.chronicle.maps import laid_out
from ledger.games.chronicle.profile import ChronicleProfile
from ledger.games.chronicle.situation import situation
from ledger.games.chronicle.state import WarMap
from ledger.games.chronicle.war import War
from ledger.plugin.battles import AtTheTable, BattleRules, Loss, RollKeys, Setup, conclude
from ledger.plugin.events import SIDES, Events, Side, other_side
from ledger.plugin.troops import merge_units
from ledger.plugin.values import ONE, Dice, slug
from ledger.plugin.words import say
from ledger.plugin.world import Battle, World


def _set_up(world: World, battle: Battle, setup: Setup) -> Events:
    yield laid_out(world, battle, setup)


def _stop(world: World, battle: Battle, dice: Dice, victors: Side | None) -> Events:
    war = War(world, battle, dice)
    if war.state.board:
        yield from epics.end(Epic(world, battle, dice), victors and other_side(victors))
    yield from end_clashes(war, war.companies)
    troops = [(world.units[unit], troop) for unit, troop in war.figures.items()]
    sheets = {unit.id: ChronicleProfile.of(unit, world.house_rules) for unit, _ in troops}
    fates = [(unit, war.figures[troop.merged_into or unit.id]) for unit, troop in troops]
    losses = [
        Loss(unit, unit.men * (ONE if t.destroyed else min(ONE, t.bled)) // ONE, t.destroyed)
        for unit, t in fates
    ]
    yield from conclude(world, world.day, battle, losses, victors)
    yield from wounds.outlast(world, battle.id, war.heroes)
    cause = say("left by {battle}", battle.name)
    for unit, troop in (each for each in troops if each[0].roll):
        lasting = troop.model_dump(include={"wear", "integrity", "training"})
        yield from sheets[unit.id].changed(unit, world.day, cause, None, **lasting)
    for unit, troop in troops:
        if troop.merged_into and unit.roll and (host := world.units[troop.merged_into]).roll:
            yield from merge_units(world, unit, host)


def _next_on_board(epic: Epic) -> Events | None:
    automatic = epic.battle.automatic
    if unplaced := epic.next_to_place():
        piece = unplaced[0]
        return commander.place(epic, piece) if epic.pieces[piece].side in automatic else None
    if not epic.board.round:
        by_hand = len(automatic) < len(SIDES) and epic.characters_on()
        return None if by_hand else epics.first_round(epic)
    if (due := epic.next_piece()) is None or not all(map(epic.troops_on, SIDES)):
        return epics.end_round(epic)
    return commander.command_piece(epic, due) if epic.pieces[due].side in automatic else None


def _next_on_map(war: War) -> Events | None:
    automatic = war.battle.automatic
    if name := war.next_to_act():
        return (
            commander.command_company(war, name) if war.companies[name].side in automatic else None
        )
    due = war.clashes_due()
    if (due or not war.state.turn) and len(automatic) < len(SIDES):
        return None
    if not due:
        return orders.begin_turn(war)
    epic = settings.AUTOMATIC_CLASH(war.rules) == "epic"
    return epics.begin(war, due[0]) if epic else quick_clash(war, due[0], {}, {})


def _fight(world: World, battle: Battle, dice: Dice) -> Events:
    war = War(world, battle, dice)
    while True:
        standing = [s for s in SIDES if war.fighting(s) and war.state.holders[war.start_of(s)] == s]
        turn_over = not (war.next_to_act() or war.clashes_due())
        if war.state.board:
            step = _next_on_board(Epic(world, battle, dice))
        elif (turn_over or not all(map(war.fighting, SIDES))) and (takings := war.takings_due()):
            step = take_areas(war, takings)
        elif len(standing) < len(SIDES) or (
            turn_over and war.state.turn >= settings.TURNS(war.rules)
        ):
            yield from _stop(world, battle, dice, standing[0] if len(standing) == 1 else None)
            return
        else:
            step = _next_on_map(war)
        if step is None:
            return
        yield from step


def _names_in_keys(battle: Battle) -> Iterable[str]:
    state = battle.state
    assert isinstance(state, WarMap)
    return map(slug, (*state.fronts, *state.areas, *state.companies))


CHRONICLE_BATTLE = BattleRules(
    name="chronicle",
    fight=_fight,
    keys=RollKeys(
        [
            "NAME/initiative",
            "N/NAME/(trample/)?order",
            "N/NAME/N/first",
            "N/NAME/N/WHO/(initiative|attack|coordinate|motivate|demotivate|consequence)",
            "N/NAME/N/WHO/WHO/will",
            "N/NAME/N/WHO/N/cunning",
        ],
        _names_in_keys,
    ),
    table=AtTheTable(set_up=_set_up, situation=situation, stop=_stop, takes_maps=True),
)
