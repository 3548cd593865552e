"""One import gives a war that is ready to play."""

from pathlib import Path

import pytest

from tests.files.azgaar import saved, world
from tests.gm import GM


@pytest.fixture
def empty(new_location):
    gm = GM(new_location())
    gm("init --start 1203-01-01 --seed a")
    return gm


def test_states_provinces_and_regiments_carry_over(empty):
    empty("import", saved())
    with empty.open() as campaign:
        status, ben = campaign.status(), campaign.region("Ben")
        assert {each.name: each.men for each in status.factions} == {
            "Aster": 12_000 + 50 * 2 + 8 + 3 * 100,
            "Borea": 700,
        }
        assert campaign.colours()["Aster"] == "#112233"
        assert campaign.state("Aster").at_war_with == ["Borea"]
        # 40,000 on the land and 20,000 in a town that is twice doubled from 5,000.
        assert (ben.population, ben.city, ben.port, ben.owner) == (6, 3, True, "Aster")
        assert {"Wood", "Ben of Borea"} < set(ben.borders)
        assert (campaign.region("Wood").terrain, campaign.region("Ben of Borea").mountain) == (
            "forest",
            True,
        )
        assert campaign.army("1st of Aster").region == "Ben"
        assert campaign.region(campaign.army("Fleet").region).sea
        # It was dragged from its base to the unclaimed land.
        assert campaign.region(campaign.army("1st of Borea").region).owner is None
        rules = {rule.name: rule.value for rule in campaign.rules()}
        assert rules["smallest-unit"] == "10"


def test_every_region_can_be_reached_and_every_army_is_paid(empty):
    empty("import", saved())
    with empty.open() as campaign:
        regions = campaign.world().regions
        reached = [next(iter(regions))]
        for region in reached:
            reached += set(regions[region].borders) - set(reached)
        assert sorted(reached) == sorted(regions)
    Path("sheet.txt").write_text("faction: Aster\nturn: 1203\nmove 1st of Aster: Ben of Borea")
    empty.play("orders submit sheet.txt \n advance --years 2")
    assert empty("army show", "1st of Aster")["region"] == "Ben of Borea"
    assert sum(each["men"] for each in empty("status")["factions"]) == 13_108


def test_what_was_assumed_is_said_and_can_be_set(gm):
    # Aster's 12,408 men at Skill 12 cost 14,889,600, and its 100,000 people must yield twice that.
    said = gm.reads("import --set skill=12 --set margin=2", saved())
    assert "income=297792:" in said
    gm("undo")
    assert gm("status")["factions"] == []
    gm("import --set income=7 --set treasury=2", saved())
    assert gm.treasury("Aster") == 2 * 700
    assert "has a world already" in gm.is_refused("import world.json")
    assert 'mean "skill"' in gm.is_refused("import world.json --set skil=3")


def spoilt(change):
    document = world()
    change(document["pack"])
    return document


@pytest.mark.parametrize(
    ("document", "name", "cause"),
    [
        (world(), "world.map", "Export To JSON choose Full"),
        (spoilt(lambda pack: pack.pop("cells")), "world.json", "Minimal"),
        ({"info": {}, "cells": {}}, "world.json", "Cells export"),
        ({"months": []}, "world.json", "not a map"),
        (spoilt(lambda pack: pack["cells"][0].update(v=[0, 1, 999])), "world.json", "not there"),
        (
            spoilt(lambda pack: pack["vertices"][0].update(p=[1e300, 0])),
            "world.json",
            "cannot be used",
        ),
        (
            spoilt(lambda pack: pack["cells"][0].update(v=[0, 1, 2] * 100)),
            "world.json",
            "cannot be used",
        ),
        (
            spoilt(lambda pack: pack["cells"].extend(pack["cells"])),
            "world.json",
            "on top of each other",
        ),
    ],
)
def test_a_wrong_export_or_bad_geometry_is_refused(gm, document, name, cause):
    assert cause in gm.is_refused("import", saved(document, name))


def test_an_early_correction_keeps_the_outlines(gm):
    gm("import", saved())
    with gm.open() as campaign:
        before = campaign.map_svg()
    gm("correct 3 value=300")
    with gm.open() as campaign:
        assert campaign.map_svg() == before
