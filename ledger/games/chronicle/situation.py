"""A Chronicle war as the table sees it: the map, or the board while a clash is epic."""

from collections.abc import Iterator

from ledger.games.chronicle.board import Epic
from ledger.games.chronicle.map_events import STATES
from ledger.games.chronicle.war import War
from ledger.plugin.battles import Situation
from ledger.plugin.commands import quoted
from ledger.plugin.words import coded, glossary_of, in_context, listed, say
from ledger.plugin.world import Battle, World

# Metres to a character and to a line.
_ACROSS, _DOWN = 2, 4
_STANDINGS = glossary_of("company", "destroyed, gone")
_FACINGS = glossary_of("facing", "north, east, south, west")
_ORDERS = glossary_of("order to a troop", "attack, march")


def _fronts(war: War) -> Iterator[str]:
    for name, front in war.state.fronts.items():
        areas = " > ".join(f"{area} [{war.state.holders[area][0].upper()}]" for area in front.areas)
        stance = (
            in_context("front", "attacking")
            if front.attacking
            else in_context("front", "defending")
        )
        yield say(
            "{name} ({stance}, initiative {initiative}): {areas}",
            *(name, stance, front.initiative, areas),
        )
    yield say("[A] is held by the attackers, and [D] by the defenders.")


def _on_the_map(war: War) -> Situation:
    rows = [
        {
            "company": name,
            "side": coded("side", company.side),
            "area": company.area
            if company.standing == "fighting"
            else _STANDINGS[company.standing],
            "PA": war.power(name),
            "PV": max(0, war.hit_points(name) - company.damage)
            if company.standing == "destroyed"
            else war.hit_points(name) - war.damage_left(name),
            "IND": war.indiscipline(name),
            "leaders": [war.names[leader] for leader in war.leaders_of(name)],
        }
        for name, company in war.companies.items()
    ]
    to_act, options = war.next_to_act(), ["chronicle initiative"] * (not war.state.turn)
    if to_act:
        options = [f"chronicle order {quoted(to_act)} advance|hold|withdraw|switch|abandon"]
    elif war.state.turn:
        due = map(quoted, war.clashes_due())
        options = [f"chronicle {verb} {area}" for area in due for verb in ("clash", "epic")]
    return Situation(
        stage=say("War turn {turn}", war.state.turn)
        if war.state.turn
        else say("Before the first turn"),
        map=list(_fronts(war)),
        tables={"companies": rows},
        to_act=to_act,
        options=options,
    )


def _sketch(epic: Epic, marks: dict[int, str]) -> list[str]:
    width, depth = epic.board.size
    lines = [["."] * (width // _ACROSS + 3) for _ in range(depth // _DOWN + 1)]
    for unit in epic.troops_on():
        x, y = epic.square(unit)
        lines[y // _DOWN][x // _ACROSS : x // _ACROSS + len(marks[unit])] = marks[unit]
    rows = [f"{nth * _DOWN:>3} {''.join(line)}" for nth, line in enumerate(lines)]
    return [
        *rows,
        say(
            "The squares run from 1,1 to {width},{depth}. A dot is {across} metres wide.",
            *(width, depth, _ACROSS),
        ),
    ]


def _options(epic: Epic, piece: int | None) -> list[str]:
    if unplaced := epic.next_to_place():
        return [f"chronicle place {quoted(epic.names[each])} X,Y" for each in unplaced]
    if piece is None or not epic.board.round:
        return ["chronicle initiative"]
    forms = ["move {} X,Y"] * (not epic.pieces[piece].moved)
    forms += ["attack {} TARGET"] * (not epic.is_ordinary(piece)) + ["wait {}"]
    if piece in epic.leaders:
        forms += ["coordinate {} TROOP --attack TROOP", "motivate {} TROOP", "demotivate {}"]
    return [f"chronicle {form.format(quoted(epic.names[piece]))}" for form in forms]


def _on_the_board(epic: Epic) -> Situation:
    troops = {unit: piece for unit, piece in epic.pieces.items() if unit in epic.figures}
    marks = {unit: f"{p.side[0].upper()}{nth}" for nth, (unit, p) in enumerate(troops.items(), 1)}

    def at(piece: int) -> str | None:
        square = epic.pieces[piece].square
        return f"{square[0]},{square[1]}" if square else None

    troop_rows = [
        {
            "mark": marks[unit],
            "troop": epic.names[unit],
            "at": at(unit),
            "facing": _FACINGS[piece.facing],
            "state": STATES[piece.state],
            "morale": piece.morale,
            "wear": epic.figures[unit].wear,
            "integrity": epic.figures[unit].integrity,
            "initiative": piece.initiative,
            "order": say("attack {target}", epic.names[piece.target])
            if piece.target
            else piece.order and _ORDERS[piece.order],
        }
        for unit, piece in troops.items()
    ]
    leader_rows = [
        {
            "character": epic.names[leader],
            "side": coded("side", piece.side),
            "at": coded("state", "dead") if epic.heroes[leader].dead else at(leader),
            "attached": epic.names.get(piece.attached or 0),
            "initiative": piece.initiative,
            "soldier": epic.names.get(piece.soldier_of or 0),
        }
        for leader, piece in epic.pieces.items()
        if leader in epic.heroes
    ]
    piece = epic.next_piece() if epic.board.round else None
    due = [epic.names[each] for each in ([piece] if piece else epic.next_to_place())]
    stage = say("round {round}", epic.board.round) if epic.board.round else say("setting up")
    return Situation(
        stage=say("The epic clash at {area}, {stage}", epic.board.area, stage),
        map=_sketch(epic, marks),
        tables={"troops": troop_rows, "characters": leader_rows},
        to_act=listed(due, "or") if len(due) > 1 else next(iter(due), None),
        options=_options(epic, piece),
    )


def situation(world: World, battle: Battle) -> Situation:
    war = War(world, battle)
    return _on_the_board(Epic(world, battle)) if war.state.board else _on_the_map(war)
