"""The automatic commander, on the map and on the board."""

from itertools import product

from ledger.games.chronicle import attacks, leaders, moving, orders
from ledger.games.chronicle.board import DEPTH, WIDTH, Epic, distance, overlap
from ledger.games.chronicle.board_events import Square
from ledger.games.chronicle.war import War
from ledger.plugin.events import Events, other_side
from ledger.plugin.values import Refused
from ledger.plugin.words import say

_LONGEST_STRIDE = 12


def command_company(war: War, name: str) -> Events:
    """An attack goes on to the enemy's start. A defence goes as far as nobody opposes it."""
    company, ahead = war.companies[name], war.neighbour(name, 1)
    enemy = other_side(company.side)
    is_ours = war.state.holders[company.area] == company.side
    goes_on = ahead is not None and is_ours and not war.is_contested(company.area)
    if goes_on and not war.state.fronts[company.front].attacking:
        goes_on = ahead != war.start_of(enemy) and not war.fighting(enemy, ahead)
    return orders.give_order(war, name, "advance" if goes_on else "hold")


def place(epic: Epic, piece: int) -> Events:
    """Troops in ranks from the middle of their own half, and leaders with them."""
    side, (width, depth) = epic.pieces[piece].side, epic.board.size
    if piece in epic.heroes:
        unit = min(epic.troops_on(side), key=lambda each: len(epic.leaders_with(each)))
        return moving.place(epic, piece, epic.square(unit), unit)
    files = sorted(range(WIDTH // 2, width, WIDTH), key=lambda x: abs(2 * x - width))
    ranks = range(depth // 2 - DEPTH, 0, -DEPTH + 1)
    for y, x in product([*ranks, *range(1, depth + 1)], files):
        square = x, y if side == "defenders" else depth + 1 - y
        if not moving.obstacle(epic, piece, square):
            return moving.place(epic, piece, square)
    raise Refused(say("The board has no room left for {piece}.", epic.names[piece]))


def _nearest(epic: Epic, piece: int, among: list[int]) -> int:
    here = epic.square(piece)
    return min(
        among,
        key=lambda each: (epic.pieces[each].state == "routed", distance(here, epic.square(each))),
    )


def _lead(epic: Epic, leader: int) -> Events:
    troops, enemies = epic.troops_on(epic.pieces[leader].side), epic.enemies_of(leader)
    shaken = [unit for unit in troops if epic.pieces[unit].state != "organised"]
    idle = [unit for unit in troops if unit not in shaken and not epic.pieces[unit].target]
    if idle and enemies:
        return leaders.coordinate(epic, leader, idle[0], _nearest(epic, idle[0], enemies))
    return (
        leaders.motivate(epic, leader, (shaken or troops)[0])
        if troops
        else moving.wait(epic, leader)
    )


def _approach(epic: Epic, unit: int, target: int) -> Square | None:
    (x, y), there = epic.square(unit), epic.square(target)
    stride = min(epic.stride(unit), _LONGEST_STRIDE)
    steps = sorted(range(-stride, stride + 1), key=abs)
    squares = sorted(
        ((x + east, y + south) for east, south in product(steps, steps)),
        key=lambda to: (not overlap(to, there), abs(to[0] - there[0]) + abs(to[1] - there[1])),
    )
    near = [t for t in epic.troops_on() if distance((x, y), epic.square(t)) < WIDTH + stride]
    allowed = (to for to in squares if moving.may_go(epic, unit, to))
    return next((to for to in allowed if not moving.obstacle(epic, unit, to, near)), None)


def _fight(epic: Epic, unit: int) -> Events:
    piece = epic.pieces[unit]
    targets = [each for each in epic.enemies_of(unit) if attacks.may_attack(epic, unit, each)]
    quarry = _nearest(epic, unit, targets) if targets else epic.assailant(unit)
    is_there = quarry in epic.intruders(unit) or any(
        attacks.can_reach(epic, unit, each) for each in targets
    )
    sets_out = not (is_there or piece.moved or epic.is_adrift(unit))
    if quarry and sets_out and (to := _approach(epic, unit, quarry)):
        yield from moving.move(epic, unit, to)
    open_ = [t for t in targets if attacks.can_reach(epic, unit, t) and not epic.pieces[t].struck]
    if not open_:
        heroes = [each for each in epic.intruders(unit) if attacks.may_fall_upon(epic, unit, each)]
        yield from attacks.fall_upon(epic, unit, heroes[0]) if heroes else moving.wait(epic, unit)
        return
    target = _nearest(epic, unit, open_)
    assisting = [
        ally
        for ally in epic.troops_on(piece.side)
        if ally != unit and not epic.pieces[ally].acted and epic.pieces[ally].state != "routed"
        if epic.are_engaged(ally, target)
        if [t for t in epic.enemies_of(ally) if epic.are_engaged(ally, t)] == [target]
        if attacks.may_attack(epic, ally, target)
    ]
    yield from attacks.troop_attack(epic, unit, target, assisting)


def command_piece(epic: Epic, piece: int) -> Events:
    if epic.is_ordinary(piece):
        return moving.wait(epic, piece)
    return _lead(epic, piece) if piece in epic.heroes else _fight(epic, piece)
