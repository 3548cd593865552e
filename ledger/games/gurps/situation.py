"""A hex battle as the table sees it: the map, the units, whose turn it is and what they may do."""

from collections.abc import Iterator

from ledger.games.gurps import settings
from ledger.games.gurps.actions import dice_for, speed_for
from ledger.games.gurps.events import STANDINGS
from ledger.games.gurps.field import Battlefield
from ledger.plugin.battles import Situation
from ledger.plugin.commands import quoted
from ledger.plugin.events import SIDES, other_side
from ledger.plugin.values import hexes
from ledger.plugin.words import coded, field_term, in_context, joined, listed, say
from ledger.plugin.world import Battle, World


def _map(field: Battlefield, marks: dict[int, str]) -> Iterator[str]:
    rows, taken = field.state.rows, field.taken()
    yield "   " + "".join(f"{hexes.column_name(n):^4}" for n in range(len(rows[0]))).rstrip()
    for row, letters in enumerate(rows):
        units = (taken.get(hexes.hex_at(column, row), 0) for column in range(len(letters)))
        cells = (
            f"{marks.get(unit, letter):^4}" for unit, letter in zip(units, letters, strict=True)
        )
        yield f"{row + 1:>2} {'  ' * (row % 2)}{''.join(cells)}".rstrip()
    used = {*"".join(rows)}
    terrains = settings.TERRAIN_NAMES.items()
    yield joined((joined([k, coded("terrain", name)]) for k, name in terrains if k in used), ", ")
    sides = ([marks[it] for it in marks if field.fighters[it].side == side] for side in SIDES)
    yield say("Attacking: {attackers}. Defending: {defenders}.", *map(listed, sides))


def _row(field: Battlefield, unit: int, mark: str) -> dict[str, object]:
    fighter, figure = field.fighters[unit], field.figures[unit]
    notes = {
        STANDINGS[figure.standing]: figure.standing != "fighting",
        say("exhausted"): field.is_exhausted(unit),
        in_context("of missile weapons", "unloaded"): not figure.loaded,
        say("prepared +{prepared}", figure.prepared): figure.prepared,
        say("led by {general}", field.names.get(fighter.general or 0)): fighter.general,
        **{
            say("{name} +{bonus}", field_term(name), bonus): True
            for name, bonus in figure.bonuses.items()
        },
    }
    return {
        "mark": mark,
        "unit": field.names[unit],
        "hex": joined([figure.hex, coded("terrain", field.terrain(unit).name)]),
        "men": figure.men,
        "class": figure.unit_class,
        "morale": f"{field.morale(unit)}/{fighter.morale}",
        "fatigue": figure.fatigue,
        "dice": list(figure.dice),
        "notes": [note for note, holds in notes.items() if holds],
    }


def _options(field: Battlefield, unit: int) -> Iterator[str]:
    name, figure = quoted(field.names[unit]), field.figures[unit]
    if not field.is_exhausted(unit):
        for enemy in field.fighting(other_side(field.fighters[unit].side)):
            if field.are_adjacent(unit, enemy):
                yield f"gurps attack {name} {quoted(field.names[enemy])}"
            if field.can_shoot(unit, enemy):
                manner = "" if figure.loaded else " --at-will"
                yield f"gurps shoot {name} {quoted(field.names[enemy])}{manner}"
        pace = say("(Speed {speed}; or {--run})", speed_for(field, unit, running=False))
        yield joined([f"gurps move {name} HEX", pace], "  ")
        if field.faces_hard_ground(unit):
            yield f"gurps prepare {name}"
        if not figure.loaded:
            yield f"gurps reload {name}"
        if figure.reordering is not None:
            flags = "".join(f" --{each} {bonus}" for each, bonus in figure.reordering.items())
            yield f"gurps strategy {name}{flags}"
    yield from (f"gurps rest {name}", f"gurps hold {name}")
    yield from _early(field, unit)


def _early(field: Battlefield, due: int) -> Iterator[str]:
    """Who could get in before the unit whose turn it is, and in which phase."""
    early: dict[int, list[str]] = {}
    for unit, figure in field.figures.items():
        phase = field.ready_in(due) + (field.precedence(unit) < field.precedence(due))
        if max(figure.dice, default=6) < phase <= field.state.phase and dice_for(
            figure.dice, phase
        ):
            early.setdefault(phase, []).append(field.names[unit])
    for phase, names in sorted(early.items()):
        yield say("With {--phase} {phase}, {names} could act early.", phase, listed(names, "or"))


def situation(world: World, battle: Battle) -> Situation:
    field = Battlefield(world, battle)
    marks = hexes.token_marks({unit: each.side for unit, each in field.fighters.items()})
    turn, unit = field.state.turn, field.next_to_act()
    if unit is not None:
        stage, options = (
            say("Turn {turn}, phase {ready_in}", turn, field.ready_in(unit)),
            list(_options(field, unit)),
        )
    else:
        stage = say("Turn {turn} is over", turn) if turn else say("Before the first turn")
        options = [
            f"gurps strategy {quoted(field.names[led])} --attack {points}"
            for led in field.taken().values()
            if (points := field.fighters[led].points) and not (turn or field.figures[led].bonuses)
        ] + ["gurps turn"]
    return Situation(
        stage=stage,
        map=list(_map(field, marks)),
        tables={"units": [_row(field, each, mark) for each, mark in marks.items()]},
        to_act=None if unit is None else field.names[unit],
        options=options,
    )
