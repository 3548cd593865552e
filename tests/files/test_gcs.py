import pytest

from tests.files.saving import gcs, gcs_document, refusal

AS_UNIT = "--set faction=Valdor --set men=100"
FORMATS = pytest.mark.parametrize("version", [2, 3, 4, 5])


@FORMATS
def test_a_sheet_makes_a_character_whose_best_melee_weapon_is_weapon(gm, version):
    gm(f"import {gcs(gcs_document(version))} --set faction=Valdor")
    assert gm("character show 'Sergeant Inês'")["skills"] == {
        "leadership": 12,
        "brawling": 17,
        "shield": 16,
        "bow": 15,
        "shortsword": 14,
        "spear": 11,
        "riding": 13,
        "weapon": 14,
        "st": 13,
        "basic move": 5,
        "dr": 3,
    }


@FORMATS
def test_a_sheet_is_the_typical_soldier_of_a_unit(gm, version):
    gm(f"import {gcs(gcs_document(version))} {AS_UNIT} --set name=Guard")
    gm.has("Guard", men=100, skill=14, strength=13, resistance=3, movement=5, kit_price=600)
    gm.has("Guard", weapon=1, defence_modifier=2)


@pytest.mark.parametrize("troops", ["archers", "Arqueiros"])
def test_troops_that_shoot_go_by_the_bow(gm, troops):
    gm(f"import {gcs(gcs_document())} {AS_UNIT} --set type={troops}")
    gm.has("Sergeant Inês", skill=15, weapon=2, type="archers")


def test_a_sheet_with_no_name_takes_the_files(gm):
    gm(f"import {gcs(gcs_document() | {'profile': {'name': ' '}})} --set faction=Valdor")
    assert gm("character show sergeant")["faction"] == "Valdor"


def test_a_whole_number_may_have_a_point(gm):
    attributes = [{"attr_id": "st", "calc": {"value": 20.0}}]
    gm(f"import {gcs(gcs_document() | {'attributes': attributes})} --set faction=Valdor")
    assert gm("character show 'Sergeant Inês'")["skills"]["st"] == 20


def test_kit_with_no_computed_total_is_added_up(gm):
    pack = {"value": "10", "children": [{"base_value": "3", "calc": {"value": 5}, "quantity": 4}]}
    gm(f"import {gcs(gcs_document() | {'equipment': [pack, {'value': 70}]})} {AS_UNIT}")
    gm.has("Sergeant Inês", kit_price=100)


@pytest.mark.parametrize(
    ("changes", "flags", "advice"),
    [
        ({"version": 1}, "--set faction=F", "save it again"),
        ({"version": 6}, "--set faction=F", "Upgrade Warledger"),
        ({"attributes": [{"attr_id": "st"}]}, "--set faction=F", "save it again"),
        ({"skills": [{"name": "Spear", "points": 4}]}, "--set faction=F", "save it again"),
        (
            {"attributes": [{"attr_id": "st", "calc": {"value": "n/a"}}]},
            "--set faction=F",
            "save it again",
        ),
        ({"skills": []}, AS_UNIT, "--set skill=N"),
        ({"settings": {}}, AS_UNIT, "--set armour=N"),
        ({}, "", "names no faction. Add --set faction="),
    ],
)
def test_what_cannot_be_read_gets_advice_and_never_zeros(gm, changes, flags, advice):
    assert advice in gm.is_refused(f"import {gcs(gcs_document() | changes)} {flags}")


def test_a_file_that_is_no_sheet(gm):
    assert "no GCS character sheet" in refusal(gm, "<character/>", "--set faction=F", "old.gcs")


def with_kit(*items):
    return gcs(gcs_document() | {"equipment": [{"equipped": True, **item} for item in items]})


def condition(situation, amount):
    return {"type": "conditional_modifier", "situation": situation, "amount": amount}


def test_a_shield_of_a_current_file_gives_its_defence_bonus(gm):
    shield = {"features": [condition("to Dodge, Parry & Block from the front", 2)]}
    slung = {"features": [condition("to Dodge, Parry & Block", 3)], "equipped": False}
    charm = {"features": [condition("to Dodge arrows", 4)]}
    gm(f"import {with_kit(shield, slung, charm)} {AS_UNIT}")
    gm.has("Sergeant Inês", defence_modifier=2)


def test_a_weapons_quality_adds_to_its_damage(gm):
    def bonus(amount, applies_to="this_weapon", **more):
        feature = {"type": "weapon_bonus", "selection_type": applies_to, "amount": amount}
        return {"features": [feature | more]}

    modifiers = [
        {"name": "Quality", "children": [bonus(1), bonus(2) | {"disabled": True}]},
        bonus(4, "weapons_with_name"),
        bonus(50, percent=True),
    ]
    sword = {"weapons": [{"damage": {"st": "sw", "base": "1"}}], "modifiers": modifiers}
    gm(f"import {with_kit(sword)} {AS_UNIT}")
    gm.has("Sergeant Inês", weapon=2)


def test_a_ghost_with_no_strength_and_a_placeholder_skill_is_a_character(gm):
    ghost = {
        "attributes": [{"attr_id": "st", "calc": {"value": 0}}],
        "skills": [{"name": "Whatever it once knew"}],
        "equipment": None,
    }
    gm(f"import {gcs(gcs_document() | ghost)} --set faction=Valdor")
    assert gm("character show 'Sergeant Inês'")["skills"] == {"st": 0, "dr": 3}
