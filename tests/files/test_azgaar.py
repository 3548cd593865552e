"""One import gives a war that is ready to play."""

from pathlib import Path

import pytest

from ledger.files.azgaar.names import roman
from ledger.values import limits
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
        assert campaign.unit("Aster guns").men == 8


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
    # Aster's 12,408 men at Skill 12 cost 14,889,600, and their 100 horses 20,000.
    # Its 100,000 people must yield twice that.
    said = gm.reads("import --set skill=12 --set margin=2", saved())
    assert "income=298192:" in said
    gm("undo")
    assert gm("status")["factions"] == []
    gm("import --set income=7 --set treasury=2", saved())
    assert gm.treasury("Aster") == 2 * 700
    assert "has a world already" in gm.is_refused("import world.json")
    assert 'mean "skill"' in gm.is_refused("import world.json --set skil=3")


def test_the_other_realms_play_themselves_only_once_the_players_are_named(gm):
    def tempers():
        states = (gm("state show", each["name"]) for each in gm("status")["factions"])
        return [(each["npc"], each["temper"]) for each in states]

    assert "players=A,B" in gm.reads("import", saved())
    assert set(tempers()) == {(False, "none")}
    gm("undo")
    assert 'mean "Aster"' in gm.is_refused("import world.json --set players=Astor")
    gm("import world.json --set players=aster")
    assert tempers()[:2] == [(False, "none"), (True, "steady")]


def rules_of(gm):
    with gm.open() as campaign:
        return {rule.name: rule.value for rule in campaign.rules()}


@pytest.mark.parametrize(
    ("before", "flags", "people"),
    [
        ("status", "", 10_000),
        ("status", "--set people=500", 500),
        ("rule set people 2000", "", 2_000),
        ("region add Vale --population 3", "", 1_000),
    ],
)
def test_a_point_of_population_is_as_many_people_as_the_rules_say(gm, before, flags, people):
    gm.play(before)
    assert f"people={people}:" in gm.reads(f"import {flags}", saved())
    assert int(rules_of(gm)["people"]) == people
    assert gm("region show Ben")["population"] == 60_000 // people


def test_prices_and_garrisons_follow_the_incomes(gm):
    gm("import --set income=300000", saved())
    with gm.open() as campaign:
        owned = [each for each in campaign.status().regions if each.owner]
    taxes, rules = sum(each.income for each in owned), rules_of(gm)
    assert int(rules["price-city"]) == pytest.approx(taxes / 2, rel=0.05)
    assert int(rules["price-route"]) * 3 == int(rules["price-city"]) * 2
    guards = sum(each.garrison for each in owned)
    assert guards * 10 * 100 == pytest.approx(taxes, rel=0.01)
    gm.play("undo \n rule set price-port 7 \n import world.json --set prices=2")
    assert [rules_of(gm)[f"price-{each}"] for each in ("city", "port")] == ["3000000", "7"]


def test_every_army_has_a_general_and_every_fleet_a_captain(gm):
    gm("import", saved())
    with gm.open() as campaign:
        armies = campaign.status().armies
        skills = {each.name: campaign.character(each.commander).skills for each in armies}
    generals = {name: {"general": 1} for name in ("1st of Aster", "1st of Borea")}
    assert skills == generals | {"Fleet": {"captain": 1}}


def test_only_the_cavalry_is_mounted_and_no_unit_is_named_after_its_army(gm):
    gm("import", saved())
    with gm.open() as campaign:
        mounts = {unit.name: unit.mount for unit in campaign.world().units.present()}
    foot = dict.fromkeys(
        ("Aster foot", "Aster foot II", "Aster guns", "Aster ships", "Borea foot"), 0
    )
    assert mounts == foot | {"Aster horse": 1}


def test_units_are_numbered_in_letters():
    assert list(map(roman, (4, 9, 14, 48, 1_994))) == ["IV", "IX", "XIV", "XLVIII", "MCMXCIV"]


def test_the_first_report_tells_only_of_rules_that_last(gm):
    gm("import", saved())
    assert "smallest-unit" not in gm("report --public")["text"]
    assert rules_of(gm)["smallest-unit"] == "10"


def with_half_a_letter(document):
    document["notes"] = [{"legend": "It reads \ud802."}]
    document["pack"]["states"][0]["name"] = "\udc0d"


def with_its_size_only_in_its_grid(document):
    document["info"] = {}
    document["grid"] = {"boundary": [[-30, 100], [730, 100], [100, -30], [100, 430]]}


def in_the_oldest_layout(document):
    pack = document.pop("pack")
    document |= {"info": {}, "vertices": pack.pop("vertices"), "cells": pack}


def in_the_newest_layout(document):
    settings = document["settings"]
    settings["options"] = {"map": {"military": {"units": settings["options"]["military"]}}}


@pytest.mark.parametrize(
    "change",
    [
        with_half_a_letter,
        with_its_size_only_in_its_grid,
        in_the_oldest_layout,
        in_the_newest_layout,
    ],
)
def test_any_of_the_generator_s_exports_gives_the_same_world(gm, change):
    def imported(document):
        gm("import", saved(document))
        with gm.open() as campaign:
            found = campaign.world(), campaign.map_svg()
        gm("undo")
        return found

    change(other := world())
    assert imported(other) == imported(world())


@pytest.mark.parametrize("rate", [0, 1e-320])
def test_a_world_of_no_people_pays_its_way_and_says_how(gm, rate):
    (document := world())["settings"]["populationRate"] = rate
    assert "nobody to tax: Aster and Borea" in gm.reads("import", saved(document))
    # Three paydays of a quarter more than the wages of 700 men at Skill 10.
    assert gm.treasury("Borea") == 3 * 875_000


@pytest.mark.parametrize(
    ("limit", "most", "things"),
    [
        ("JSON_BRACKETS", 100, "lists and objects"),
        ("JSON_COMMAS", 100, "commas"),
        ("REGIONS_DRAWN", 6, "regions"),
        ("CORNERS_OF_A_WORLD", 20, "corners"),
        ("BORDERS_OF_A_WORLD", 3, "borders"),
        ("TIES_OF_A_WORLD", 0, "wars and alliances"),
        ("UNITS_OF_A_WORLD", 5, "units"),
    ],
)
def test_what_a_world_makes_has_limits(gm, monkeypatch, limit, most, things):
    monkeypatch.setattr(limits, limit, most)
    assert f"limit of {most} {things}" in gm.is_refused("import", saved())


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
        ([1], "world.json", "not a map"),
        (spoilt(lambda pack: pack.update(burgs=[{}] * 100_001)), "world.json", "100,000 burgs"),
        (
            spoilt(lambda pack: pack.update(states=[{"military": [{}] * 1_001}] * 2)),
            "world.json",
            "2,000 regiments",
        ),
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
