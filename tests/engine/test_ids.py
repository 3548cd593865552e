"""Invariant 22: a field that holds an id says so in its type."""

import pytest

from ledger.campaign.games import installed_games
from ledger.rules.rulebook import play
from ledger.values.ids import with_ids_swapped
from projections.world import FIRST_RULE_ID, World
from tests.formats.test_formats import unpacked
from tests.gm import GM
from tests.web.table import REALMS


def shifted(id):
    return id + 700_000 if 0 < id < FIRST_RULE_ID else id


def events_of(commands, seed):
    world = World(games=installed_games())
    return [event for command in commands for event in play(world, command, seed)]


@pytest.fixture(params=["every game", "the four realms"])
def played(request):
    if request.param == "every game":
        return GM(unpacked(2, "campaign.db"))
    gm = GM("realms.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("run", REALMS / "play.txt")
    gm("run", REALMS / "play-on.txt")
    return gm


def test_with_other_ids_in_its_commands_a_war_differs_in_just_the_fields_typed_as_ids(played):
    with played.open() as campaign:
        engine = campaign._engine
        line = engine.log.line(engine.points.head("main"))
        commands = [engine.reader.command_of(each) for each in engine.log.entries_of(line)]
        seed = engine.seed
    plain = events_of(commands, seed)
    moved = events_of([command.renumbered(shifted) for command in commands], seed)
    assert moved != plain
    assert moved == [with_ids_swapped(event, shifted) for event in plain]
