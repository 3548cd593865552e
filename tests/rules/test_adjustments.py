"""FIELD+=N and FIELD-=N, in every command that sets a figure."""

import pytest

from ledger import commands
from ledger.campaign.games import installed_games


@pytest.fixture
def duke(gm):
    gm.play("""
        faction add Duke --treasury 50000000
        unit raise Pikes --faction Duke --men 400 --skill 12 --weapon 2 --free
        character add Marshal --faction Duke --skill leadership=12
        region add Vale --owner Duke --income 100
    """)
    return gm


def test_a_figure_can_be_added_to_and_taken_from(duke):
    duke.play("""
        unit set Pikes morale+=1 men-=8 condition-=0.07 weapon-=3 defence+=.5
        faction set Duke treasury+=5000 income+=20
        region set Vale income-=40 city+=1
        character set Marshal leadership+=2 riding+=1
        state set Duke tech+=1 stability-=2 grudge=orc+=3
        state set Duke stability-=1 grudge=orc-=1
        ruling region Vale --unrest +=2
        rule set wage+=5
        rule set wage -=1
        unit sheet Pikes --system mahar fortification+=2
        unit sheet Pikes --system mahar fortification+=1
    """)
    with duke.open() as campaign:
        pikes, world = campaign.unit("Pikes"), campaign.world()
        assert (pikes.morale, pikes.men, pikes.condition) == (7, 392, 0.93)
        assert (pikes.weapon, pikes.defence_modifier) == (-1, 0.5)
        assert (duke.treasury("Duke"), world.factions.find("Duke").income) == (50_005_000, 20)
        land = world.regions.find("Vale").land
        assert (land.income, land.city) == (60, 1)
        assert world.characters.find("Marshal").skills == {"leadership": 14, "riding": 1}
        state = campaign.state("Duke")
        assert (state.tech, state.stability, state.grudges) == (13, -3, {"orc": 2})
        assert world.units.find("Pikes").sheets["mahar"] == {"fortification": 3}
        usual = int(installed_games().settings["wage"].default)
        assert world.house_rules["wage"] == str(usual + 4)
    assert duke.events("RegionScarsRuled")[0]["data"]["scars"]["unrest"] == 2


def test_a_bare_plus_is_refused_with_both_spellings(duke):
    for command, spellings in {
        "unit set Pikes morale=+1": ("morale=1 ", "morale+=1 "),
        "unit set Pikes men=+10": ("men=10 ", "men+=10 "),
        "faction set Duke treasury=+5000": ("treasury=5000 ", "treasury+=5000 "),
        "region set Vale city=+1": ("city=1 ", "city+=1 "),
        "state set Duke stability=+1": ("stability=1 ", "stability+=1 "),
        "state set Duke grudge=orc=+1": ("grudge=orc=1 ", "grudge=orc+=1 "),
        "character set Marshal leadership=+1": ("leadership=1 ", "leadership+=1 "),
        "unit sheet Pikes --system mahar skill=+1": ("skill=1 ", "skill+=1 "),
        "ruling region Vale --unrest +1": ("--unrest 1 ", "--unrest +=1 "),
        "rule set wage +5": ("wage 5 ", "wage +=5 "),
        "gurps set Pikes men=+5": ("men=5 ", "men+=5 "),
        "chronicle set First damage=+5": ("damage=5 ", "damage+=5 "),
    }.items():
        refusal = duke.is_refused(command)
        assert [each for each in spellings if each not in refusal] == [], refusal


def test_on_a_bonus_a_plus_means_that_bonus(duke):
    duke("unit set Pikes weapon=+1 defence=+2 drill=+1 mount=+1")
    pikes = duke("unit show Pikes")
    assert [pikes[each] for each in ("weapon", "defence_modifier", "drill", "mount")] == [
        1,
        2,
        1,
        1,
    ]
    duke("ruling modifier unit=Pikes offence=+2")


def test_what_cannot_be_adjusted_is_refused(duke):
    raised = duke.events("UnitRaised")[0]["entry"]
    for command, cause in {
        "unit set Pikes morale+=5": "at most 10, not 11",
        "unit set Pikes men-=401": "at least 0, not -1",
        "faction set Duke treasury+=1.000": "whole number",
        "unit set Pikes men+=-1": "plain digits",
        "unit set Pikes men+=": "plain digits",
        "unit set Pikes men+=1 men+=2": "twice",
        "unit set Pikes type+=1": "cannot be added to",
        "ruling modifier unit=Pikes offence+=1": "cannot be added to",
        "unit sheet Pikes --system chronicle mounted+=1": "not one number",
        "rule set terrains+=1": "not one number",
        f"correct {raised} men=+20": "two things",
        f"correct {raised} men+=20": "cannot be added to",
    }.items():
        assert cause in duke.is_refused(command), command


def test_a_correction_carries_through_a_change(duke):
    raised = duke.events("UnitRaised")[0]["entry"]
    duke("unit set Pikes men-=8")
    duke("correct", raised, "men=800")
    assert duke("unit show Pikes")["men"] == 792
    duke("correct", duke.events("UnitRuled")[0]["entry"], "men-=10")
    assert duke("unit show Pikes")["men"] == 790


def test_a_change_is_shown_as_it_is_typed():
    for command, spelt in {
        commands.SetUnit(unit="Pikes", men="-=8", morale=7): "unit set Pikes men-=8 morale=7",
        commands.SetSkills(
            character="Al", skill=(("riding", "+=1"),)
        ): "character set Al riding+=1",
        commands.SetRule(name="wage", value="+=5"): "rule set wage +=5",
    }.items():
        assert command.spelt() == spelt


def test_an_old_entry_whose_profile_has_a_plus_keeps_its_meaning():
    stored = '{"unit":3,"values":[["skill","+2"]],"system":"mahar"}'
    assert installed_games().commands.decode("unit sheet", 1, stored).values == [("skill", "2")]


@pytest.mark.parametrize(
    ("first", "change", "ruling", "swallowed"),
    [
        ("unit raise P --faction Duke --men 400 --skill 9", "men=800", "unit set P men-=8", []),
        ("unit raise P --faction Duke --men 400 --skill 9", "men=800", "unit set P men=392", ["men"]),
        ("unit set Pikes men=300 morale=3", "men=200 morale=4", "unit set Pikes men+=8 morale=9", ["morale"]),
        ("faction credit Duke 5", "amount=6", "faction set Duke treasury+=70", []),
        ("region add R --food 3", "food=4", "region set R food-=1", []),
        ("state set Duke honour=1", "honour=2", "state set Duke honour-=1", []),
        ("character set Marshal riding=1", "skill=riding=2", "character set Marshal riding+=1", []),
    ],
)  # fmt: skip
def test_only_a_value_that_is_set_swallows_a_correction(duke, first, change, ruling, swallowed):
    wrong = duke(first)["entry"]
    duke(ruling)
    named = duke("correct", wrong, *change.split())["overruled"]
    assert [field for each in named for field in each["fields"]] == swallowed


@pytest.mark.parametrize(
    ("system", "ruling", "event", "ruled"),
    [
        ("gurps", "gurps set Pikes men-=30", "FigureRuled", {"men": "340"}),
        ("chronicle", "chronicle set Pikes damage+=1", "CompanyRuled", {"damage": "2"}),
    ],
)
def test_a_figure_in_an_open_battle_changes_from_what_it_is_there(
    duke, system, ruling, event, ruled
):
    duke("unit raise Foe --faction Duke --men 400 --skill 12 --free")
    duke("battle begin Ford --attacker Pikes --defender Foe --system", system)
    duke(ruling)
    duke(ruling)
    assert duke.events(event)[-1]["data"]["ruled"] == ruled
