"""An epic clash from its beginning, through its rounds, to its consequences."""

from collections.abc import Iterable
from typing import Any

from ledger.games.chronicle import moving, settings
from ledger.games.chronicle.board import DEPTH, WIDTH, Epic
from ledger.games.chronicle.board_events import EpicBegan, EpicEnded, Piece, RoundBegan
from ledger.games.chronicle.clashes import exchange, settle
from ledger.games.chronicle.harm import dropped
from ledger.games.chronicle.map_events import Company, ConsequenceRolled
from ledger.games.chronicle.profile import LEVELS, trained_to
from ledger.games.chronicle.war import War
from ledger.plugin.events import SIDES, Events, Side, SkillsSet
from ledger.plugin.values import Refused, Roll, divide_up, within
from ledger.plugin.words import say

ABREAST = 8
# Steps of training for each roll from 0 to 6: 0 is intact, and None destroyed.
CONSEQUENCES: dict[str, tuple[int | None, ...]] = {
    "unhurt": (-2, -1, 0, 0, 1, 1, 2),
    "damaged": (-2, -1, 0, 0, 0, 1, 1),
    "disorganised": (-3, -2, -1, 0, 0, 0, 1),
    "routed": (None, None, -3, -2, -1, 0, 0),
    "destroyed": (None, None, None, -3, -2, -1, -1),
}


def _burn_destiny(war: War, area: str, player: int) -> Events:
    character, (_, damage) = war.world.characters[player], exchange(war, area, {})
    with_him = [name for name in damage if player in war.leaders_of(name)]
    if not (character.skills.get("player") and character.skills.get("destiny")):
        raise Refused(
            say("{character} needs the skills player and destiny, at 1 or more.", character.name)
        )
    if not any(damage[name] >= war.hit_points(name) for name in with_him):
        raise Refused(
            say(
                "{character} is with no company that is about to lose at {area}.",
                *(character.name, area),
            )
        )
    skills = {"destiny": character.skills["destiny"] - 1}
    yield SkillsSet(day=war.world.day, faction=character.faction, character=player, skills=skills)


def begin(war: War, area: str, player: int | None = None) -> Events:
    """Without a player it is the narrator's own choice."""
    if player is not None:
        yield from _burn_destiny(war, area, player)
    pieces: dict[int, Piece] = {}
    for name in war.fighting(area=area):
        side = war.companies[name].side
        pieces |= {u: Piece(side=side, morale=3 * t.endurance) for u, t in war.troops(name).items()}
        pieces |= dict.fromkeys(war.leaders_of(name), Piece(side=side))
    most = max(sum(k in war.figures and p.side == s for k, p in pieces.items()) for s in SIDES)
    size = WIDTH * within(3, most + 1, ABREAST), DEPTH * (2 + 2 * divide_up(most, ABREAST))
    yield EpicBegan(**war.stamp(area=area, size=size, player=player, pieces=pieces))


def _round(epic: Epic, rolls: Iterable[Roll] = (), **changes: Any) -> RoundBegan:
    number = epic.board.round + 1
    toss = epic.dice.roll(epic.turn_key(epic.board.area, number, "first"), 2)
    first = SIDES[toss.value - 1]
    return RoundBegan(**epic.stamp(round=number, first=first, rolls=(*rolls, toss), **changes))


def first_round(epic: Epic) -> Events:
    if epic.board.round or epic.next_to_place():
        raise Refused(say("Initiative is rolled once, when every piece has been placed."))
    rolls = {
        leader: epic.test(
            epic.piece_key(leader, "initiative"), epic.rank(leader, "agility"), 0
        ).roll
        for leader in epic.characters_on()
    }
    pieces = {k: epic.piece(k, initiative=roll.value)[k] for k, roll in rolls.items()}
    yield _round(epic, rolls.values(), pieces=pieces)


def _holds_out(epic: Epic, side: Side) -> bool:
    return any(epic.pieces[unit].state != "routed" for unit in epic.troops_on(side))


def end_round(epic: Epic) -> Events:
    for unit in [unit for unit in epic.troops_on() if epic.pieces[unit].state == "routed"]:
        yield from moving.flee(epic, unit)
    holding = [side for side in SIDES if _holds_out(epic, side)]
    if len(holding) < len(SIDES) or epic.board.round >= settings.ROUNDS(epic.rules):
        beaten = [side for side in SIDES if side not in holding]
        yield from end(epic, beaten[0] if len(beaten) == 1 else None)
        return
    on_board = epic.troops_on()
    tension = settings.TENSION(epic.rules)
    unled = [unit for unit in on_board if tension and not epic.leaders_with(unit)]
    tense = [unit for unit in unled if epic.pieces[unit].morale > 1]
    gives_way = settings.TENSION_AT_THE_LAST(epic.rules) == "gives-way"
    shaken = [u for u in unled if gives_way and u not in tense and epic.pieces[u].state != "routed"]
    pieces: dict[int, Piece] = {}
    for each in (*on_board, *epic.characters_on()):
        piece = epic.pieces[each]
        impossible = piece.order == "attack" and piece.target not in on_board
        pieces |= epic.piece(
            each,
            **({"order": None, "target": None, "initiative": 0} if impossible else {}),
            morale=max(1, piece.morale - tension) if each in tense else piece.morale,
            acted=False,
            struck=False,
            inspired=None,
            moved=piece.move_spent,
            move_spent=False,
        )
    pieces |= {unit: dropped(pieces[unit], 1) for unit in shaken}
    cost, troops = None if tension == 1 else tension, tuple(shaken) or None
    yield _round(epic, tense=tuple(tense), tension=cost, troops=troops, pieces=pieces)


def _consequence(epic: Epic, unit: int, loser: Side | None) -> ConsequenceRolled:
    piece, troop = epic.pieces[unit], epic.figures[unit]
    state = piece.state if piece.state in CONSEQUENCES else "damaged" if piece.damaged else "unhurt"
    roll = epic.dice.roll(epic.piece_key(unit, "consequence"), 6)
    modifier = -max(0, piece.disorganisations - 1) - (piece.side == loser)
    steps = CONSEQUENCES[state][within(0, roll.value + modifier, 6)]
    destroyed = steps is None or troop.training + steps < 0
    troop = trained_to(troop, within(0, troop.training + (steps or 0), len(LEVELS) - 1))
    integrity = 0 if steps == 0 else min(troop.integrity, troop.endurance - 1)
    return ConsequenceRolled(
        **epic.stamp(unit=unit, state=state, roll=roll, modifier=modifier, steps=steps),
        forfeits_equipment=destroyed and piece.side == loser,
        figures={unit: troop.model_copy(update={"integrity": integrity, "destroyed": destroyed})},
    )


def end(epic: Epic, loser: Side | None) -> Events:
    """What is left of the beaten falls back along its front, or from its start leaves the war."""
    area, companies = epic.board.area, dict[str, Company]()
    fought, intact = epic.board.round > 0, set()
    for unit in [piece for piece in epic.pieces if piece in epic.figures and fought]:
        yield (rolled := _consequence(epic, unit, loser))
        intact |= {unit} if rolled.steps == 0 else set()
    for name in epic.fighting(area=area):
        changes: dict[str, Any] = {
            "damage": 0 if intact >= set(epic.troops(name)) else epic.damage_left(name),
            "clashing": epic.companies[name].clashing and not fought,
            "from_stealth": False,
        }
        if not epic.troops(name):
            changes["standing"] = "destroyed"
        elif epic.companies[name].side == loser:
            behind = epic.neighbour(name, -1)
            changes |= {"area": behind} if behind else {"standing": "gone"}
        companies |= epic.company(name, **changes)
    house_event = fought and epic.state.last_epic_turn != epic.state.turn
    yield EpicEnded(**epic.stamp(loser=loser, house_event=house_event, companies=companies))
    for each in dict.fromkeys((area, *(company.area for company in companies.values()))):
        yield from settle(epic, each)
