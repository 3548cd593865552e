"""A thing's past is read from its surroundings alone, and is what the whole line would give."""

import lzma
from unittest.mock import patch

import pytest

from ledger import Campaign
from ledger.engine.worlds import fold_in
from ledger.questions.past import surroundings, traces
from tests.docs.pages import ROOT
from tests.gm import GM


class WholeLine(surroundings.Surroundings):
    def __init__(self, engine, point, thing):
        super().__init__(engine, point, thing)
        self.world, self._events = engine.worlds.beginning().world, engine.reader.up_to(point)

    def __iter__(self):
        for logged in self._events:
            fold_in(self.world, logged)
            yield logged


def changes(campaign, thing):
    engine = campaign._engine
    lines = traces.trace_of(engine, engine.point(), thing).events
    return [
        (it.entry, it.text, it.changes) for it in lines if it.changes or thing.noun != "faction"
    ]


def assert_every_past_is_whole(path):
    with Campaign.open(path) as campaign:
        world = campaign.world()
        kinds = world.regions, world.armies, world.characters, world.factions
        assert all(kinds[:2])
        for thing in [each for kind in kinds for each in kind.values()]:
            found = changes(campaign, thing)
            with patch.object(traces, "Surroundings", WholeLine):
                assert found == changes(campaign, thing), thing.name


def test_in_the_demo(tmp_path):
    GM(tmp_path / "demo.db")("demo")
    assert_every_past_is_whole(tmp_path / "demo.db")


def test_in_a_released_campaign(tmp_path):
    packed = (ROOT / "tests/formats/2/campaign.db.xz").read_bytes()
    (tmp_path / "old.db").write_bytes(lzma.decompress(packed))
    assert_every_past_is_whole(tmp_path / "old.db")


@pytest.fixture
def relieved(besieging):
    """A far faction's army comes to the city, and counts for it only once they are allies."""
    besieging.play("""
        rule set siege-cordon 1
        faction add Ost --treasury 100000000000
        region add Far --owner Ost
        unit raise Horde --faction Ost --men 10000 --skill 10
        unit raise Tail --faction Ost --men 10000 --skill 10
        unit raise Home --faction Ost --men 100 --skill 10
        army form Relief --faction Ost --region Far --unit Horde --unit Tail
        army move Relief Keep
        state ally Ost Karsk
        battle record Brawl --loss Horde=9500 --loss Home=10
    """)
    return besieging


def test_a_famine_follows_what_befalls_others(relieved):
    steps = relieved("why Keep famine")["steps"]
    assert [(step["type"], step["after"]) for step in steps[1:]] == [
        ("SiegeLaid", 5),
        ("AllianceMade", 0),
        ("CasualtiesTaken", 5),
    ]


def test_a_unit_that_never_came_near_is_not_read(relieved):
    with Campaign.open(relieved.location) as campaign:
        engine, world = campaign._engine, campaign.world()
        near = surroundings.Surroundings(engine, engine.point(), world.regions.find("Keep").id)
        list(near)
    assert {unit.name for unit in near.world.units.values()} == {"Pikes", "Bows", "Horde", "Tail"}
