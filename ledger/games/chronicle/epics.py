"""An epic clash from its beginning, through its rounds, to its consequences."""

from collections.abc import Iterable
from typing import Any

from ledger.games.chronicle import moving, settings
from ledger.games.chronicle.board import DEPTH, WIDTH, Epic
from ledger.games.chronicle.board_events import EpicBegan, EpicEnded, Piece, RoundBegan
from ledger.games.chronicle.clashes import exchange, settle
from ledger.games.chronicle.harm import broken, dropped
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


def _strained(epic: Epic, unit: int) -> Piece:
    """A troop with no leader, as a round's tension leaves it."""
    piece, tension = epic.pieces[unit], settings.TENSION(epic.rules)
    at_the_last = settings.TENSION_AT_THE_LAST(epic.rules)
    if at_the_last == "breaks" and piece.morale <= tension:
        return broken(piece)
    if at_the_last == "gives-way" and piece.morale == 1 and piece.state != "routed":
        return dropped(piece, 1)
    return piece.model_copy(update={"morale": max(1, piece.morale - tension)})


def end_round(epic: Epic) -> Events:
    for unit in [unit for unit in epic.troops_on() if epic.pieces[unit].state == "routed"]:
        yield from moving.flee(epic, unit)
    holding = [side for side in SIDES if _holds_out(epic, side)]
    if len(holding) < len(SIDES) or epic.board.round >= settings.ROUNDS(epic.rules):
        beaten = [side for side in SIDES if side not in holding]
        yield from end(epic, beaten[0] if len(beaten) == 1 else None)
        return
    tension = settings.TENSION(epic.rules)
    pieces = {each: epic.pieces[each] for each in (*epic.troops_on(), *epic.characters_on())}
    strained = {
        unit: _strained(epic, unit)
        for unit in epic.troops_on()
        if tension and not epic.leaders_with(unit)
    }
    shaken = tuple(u for u, now in strained.items() if now.state != pieces[u].state)
    tense = tuple(u for u, now in strained.items() if now != pieces[u] and u not in shaken)
    pieces |= strained
    for each, piece in pieces.items():
        afresh = {"acted": False, "struck": False, "inspired": None, "move_spent": False}
        has_target = piece.target in pieces and pieces[piece.target].square
        impossible = piece.order == "attack" and not has_target
        lapsed = {"order": None, "target": None, "initiative": 0} if impossible else {}
        pieces[each] = piece.model_copy(update={**afresh, **lapsed, "moved": piece.move_spent})
    cost, pieces = None if tension == 1 else tension, moving.attachments(epic, pieces)
    yield _round(epic, tense=tense, tension=cost, troops=shaken or None, pieces=pieces)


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
    troops = [k for k in epic.pieces if k in epic.figures and not epic.figures[k].merged_into]
    for unit in troops if fought else ():
        yield (rolled := _consequence(epic, unit, loser))
        intact |= {unit} if rolled.steps == 0 else set()
    for name in epic.fighting(area=area):
        changes: dict[str, Any] = {
            "damage": 0 if intact >= set(epic.troops(name)) else epic.damage_left(name),
            "clashing": epic.companies[name].clashing and not fought,
            "from_stealth": False,
        }
        if not epic.troops(name):
            merged = all(epic.figures[unit].merged_into for unit in epic.companies[name].troops)
            changes["standing"] = "gone" if merged else "destroyed"
        elif epic.companies[name].side == loser:
            behind = epic.neighbour(name, -1)
            changes |= {"area": behind} if behind else {"standing": "gone"}
        companies |= epic.company(name, **changes)
    house_event = fought and epic.state.last_epic_turn != epic.state.turn
    yield EpicEnded(**epic.stamp(loser=loser, house_event=house_event, companies=companies))
    for each in dict.fromkeys((area, *(company.area for company in companies.values()))):
        yield from settle(epic, each)
