"""A second import of a file, `--update`, and correcting an import."""

import pytest
from pydantic_core import to_json

from ledger.files.forms import ImportOptions, identity_of
from tests.files.saving import CLEAN, imported, refusal


def host(men):
    return f"name,faction,men,skill\nHost,Valdor,{men},10\n"


def men(gm):
    return [unit["men"] for unit in gm("status")["units"]]


def test_the_same_file_again_writes_nothing(gm):
    imported(gm, CLEAN)
    before = gm("verify")["entries"]
    assert imported(gm, CLEAN, "--update")["left_alone"] == ["Lanças", "Bows"]
    assert gm("verify")["entries"] == before


def test_a_unit_already_there_is_left_alone_even_under_a_new_name(gm):
    imported(gm, CLEAN)
    gm.play("unit set Bows men=7 \n unit rename Lanças Spears")
    answer = imported(gm, CLEAN + "New,Karsk,10,10,0\n")
    assert (answer["left_alone"], answer["imported"]) == (["Lanças", "Bows"], 1)
    assert men(gm) == [1000, 7, 10]


def test_update_rules_on_what_changed_and_is_one_undo(gm):
    imported(gm, CLEAN)
    answer = imported(gm, CLEAN.replace("1000,11.5,120", "900,11.5,"), "--update")
    assert answer["updated"] == ["Lanças"]
    assert [event["type"] for event in answer["events"]] == ["UnitRuled"]
    gm.has("Lanças", men=900, kit_price=120)
    gm("undo")
    gm.has("Lanças", men=1000)


def test_update_may_shrink_a_unit_below_the_size_of_a_new_one(gm):
    imported(gm, host(100))
    imported(gm, host(3), "--update")
    assert men(gm) == [3]


def test_update_reaches_sides_pay_and_battle_sheets(gm):
    header = "name,faction,men,skill,withheld,chronicle.wear\n"
    imported(gm, header + "Pikes,Valdor,100,12,no,0\n")
    imported(gm, header + "Pikes,Karsk,100,12,yes,2\n", "--update")
    gm.has("Pikes", faction="Karsk", withheld=True)
    with gm.open() as campaign:
        assert campaign.unit_sheet("Pikes", "chronicle").values["wear"] == 2


def test_update_spreads_a_split_row_over_its_units(gm):
    imported(gm, host(20_000), "--split")
    imported(gm, host(15_000), "--split --update")
    assert men(gm) == [7_500, 7_500]


@pytest.mark.parametrize(("first", "then"), [(20_000, 9_000), (20_000, 30_000), (9_000, 20_000)])
def test_a_row_that_now_splits_otherwise_neither_doubles_nor_loses_men(gm, first, then):
    imported(gm, host(first), "--split")
    assert imported(gm, host(then), "--split")["left_alone"] == ["Host"]
    assert "line 2: The row makes" in refusal(gm, host(then), "--split --update")
    assert sum(men(gm)) == first


def test_one_row_of_an_import_can_be_corrected(gm):
    entry = imported(gm, CLEAN.replace("Bows", "St. Bows"))["entry"]
    gm("unit rename Lanças Spears")
    gm(
        f"correct {entry} 'st. bows.men=250' 'St. Bows.armour=2' Lanças.faction=Ilmar Lanças.chronicle.wear=1"
    )
    gm.has("St. Bows", men=250, resistance=2)
    gm.has("Spears", men=1000, faction="Ilmar")
    with gm.open() as campaign:
        assert campaign.unit_sheet("Spears", "chronicle").values["wear"] == 1
    assert gm("verify")["ok"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("men=5", "Name one"),
        ("Bow.men=50", 'Did you mean "Bows"'),
        ("Bows.men=many", "whole number"),
        ("Bows.name=Lanças", "Lanças"),
        ("Bows.chronicle.waer=1", 'Did you mean "wear"'),
    ],
)
def test_a_faulty_correction_is_refused(gm, change, cause):
    assert cause in gm.is_refused(f"correct {imported(gm, CLEAN)['entry']} {change}")


def test_a_key_from_a_release_without_replacements_still_matches():
    # A key is kept with a hash of this text.
    assert to_json(identity_of(ImportOptions(split=True))) == (
        b'{"columns":{},"values":{},"split":true,"skip_bad":false,"update":false,"advance":false,'
        b'"decimal":null,"dates":null,"kind":null,"sheet":null}'
    )


def test_a_key_tells_one_replacement_from_another(gm):
    imported(gm, CLEAN, "--key k --value faction:Karsk=Ilmar")
    assert imported(gm, CLEAN, "--key k --value faction:Karsk=Ilmar")["repeated"]
    assert "key" in refusal(gm, CLEAN, "--key k --value faction:Karsk=Morvane")
