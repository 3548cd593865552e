from pathlib import Path

import pytest

from tests.files.saving import CLEAN, imported, refusal, saved

EXAMPLE = Path(__file__).parents[2] / "docs" / "roster.csv"


def test_the_example_roster(gm):
    gm("import", EXAMPLE)
    status = gm("status")
    assert (len(status["units"]), sum(unit["men"] for unit in status["units"])) == (8, 3_650)
    assert [(f["name"], f["upkeep"], f["treasury"]) for f in status["factions"]] == [
        ("Valdor", 2_250_000, 0),
        ("Karsk", 1_820_000, 0),
    ]


BAD = """name,faction,men,skill,type
Pikes,Valdor,100,12,
Minus,Valdor,-5,12,
"Two
li\x07nes",Valdor,100,12,
PIKES,Valdor,100,12,
Empty,Valdor,,12,
Horde,Ghosts,20000,12,
Odd,Valdor,100,12,dragons
Wide,Valdor,100,12,,extra
Bows,Karsk,100,12,archers
"""
CAUSES = {
    3: "at least",
    4: "control character",
    6: "on line 2 too",
    7: "Men is missing",
    8: "--split",
    9: "troop type",
    10: "more cells",
}


def test_it_is_all_or_nothing_and_lists_every_bad_row(gm):
    lines = refusal(gm, BAD).splitlines()
    assert len(lines) == len(CAUSES) + 1
    for line, (number, cause) in zip(lines, CAUSES.items(), strict=False):
        assert line.startswith(f"line {number}: ")
        assert cause in line


def test_skip_bad_takes_the_good_rows_and_only_their_factions(gm):
    answer = imported(gm, BAD, "--skip-bad")
    assert [row["line"] for row in answer["bad_rows"]] == list(CAUSES)
    assert [faction["name"] for faction in gm("status")["factions"]] == ["Valdor", "Karsk"]


def test_columns_can_be_pointed_to_set_and_ignored_and_oversized_rows_split(gm):
    flags = "--column army=name --column STR=men --set faction=History --set skill=10 --split"
    answer = imported(gm, "army,general,str\nHost,Someone,20002\n", flags)
    assert answer["ignored_columns"] == ["general"]
    units = [(unit["name"], unit["men"]) for unit in gm("status")["units"]]
    assert units == [("Host (1)", 6668), ("Host (2)", 6667), ("Host (3)", 6667)]
    assert gm(f"import table.csv {flags}")["left_alone"] == ["Host"]


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("", "", "is empty"),
        ("name,faction,men,skill\n", "", "no rows"),
        ("name,men\nPikes,10\n", "", "no column for faction or skill"),
        ("name,faction,men,Men,skill\nA,B,10,10,10\n", "", "two columns"),
        (CLEAN + '"Open,Valdor,10,10\n', "", "Line 4"),
        (CLEAN, "--column nmae=name", 'Did you mean "name"'),
        (CLEAN, "--set skil=3", 'Did you mean "skill"'),
        (b"PK\x03\x04\x00\x00\x81\x00\x01", "", "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1", "", "Save it as xlsx or CSV"),
        ("name,faction,men (thousands),skill\nA,B,12,10\n", "", "no column for men"),
        ("name,faction,tactics\nA,B,12\n", "", "--kind"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "", "not text"),
    ],
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(gm, content, flags, cause):
    assert cause in refusal(gm, content, flags)


def test_a_file_past_the_size_limit_is_refused(gm):
    with Path("huge.csv").open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    assert "limit of 50 MB" in gm.is_refused("import huge.csv")


def test_a_column_with_no_heading_is_named_as_ignored(gm):
    answer = imported(gm, "name,,faction,men,skill,,notes\nPikes,7,Valdor,100,12,,old\n")
    assert answer["ignored_columns"] == ["column 2 (no heading)", "notes"]


def test_two_headings_that_differ_only_in_brackets_can_be_told_apart(gm):
    content = "name,faction,Men (fit),Men (hurt),skill\nPikes,Valdor,100,20,12\n"
    assert "two columns for men" in refusal(gm, content)
    imported(gm, content, "--column 'men (fit)=men' --column 'Men (hurt)=wounded'")
    gm.has("Pikes", men=100, wounded=20)


def test_a_last_row_of_totals_is_no_unit(gm):
    answer = imported(gm, CLEAN + "Total,,1300,,\n")
    assert (answer["imported"], answer["total_rows"]) == (2, [4])


def test_a_sheet_is_checked_against_the_unit_of_its_row(gm):
    # Skill 10 has Endurance 2 with a hundred men, and 5 with eight hundred.
    rows = "name,faction,men,skill,chronicle.wear\nFew,Valdor,100,10,2\nMany,Valdor,800,10,2\n"
    answer = imported(gm, rows, "--skip-bad")
    assert (answer["imported"], [row["line"] for row in answer["bad_rows"]]) == (1, [2])


def test_columns_may_give_a_battle_systems_sheet(gm):
    header = "name,faction,men,skill,chronicle.wear,Empire Lance\n"
    imported(gm, header + "Pikes,Valdor,100,12,2,yes\n")
    with gm.open() as campaign:
        assert campaign.unit_sheet("Pikes", "chronicle").values["wear"] == 2
        assert campaign.unit_sheet("Pikes", "empire").values["lance"] is True
    assert "line 2: Wear" in refusal(gm, header + "Bows,Valdor,100,12,much,no\n")


def units(gm, *fields):
    return [tuple(unit[field] for field in fields) for unit in gm("status")["units"]]


MUSTER = """Side,Shire,Company,Arm,Present,Skill
Crown,Dunmoor,1st,Infantry,400,11
Crown,Elmet,1st,Guns,90,12
League,Dunmoor,1st,Cavalry,250,12
League,,Scouts,GUNS,30,12
"""
MUSTER_FLAGS = (
    "--column Company=name --column Shire=name --column Side=faction --column Present=men "
    "--column Arm=type --value type:guns=firearms"
)


def test_an_order_of_battle_is_imported_with_joined_names_and_replaced_values(gm):
    told = gm.reads(f"import {saved(MUSTER)} {MUSTER_FLAGS}")
    assert units(gm, "name", "faction", "type", "men") == [
        ("1st Dunmoor (Crown)", "Crown", "light infantry", 400),
        ("1st Elmet", "Crown", "firearms", 90),
        ("1st Dunmoor (League)", "League", "cavalry", 250),
        ("Scouts", "League", "firearms", 30),
    ]
    assert "the same name: 1st Dunmoor (Crown) and 1st Dunmoor (League)." in told
    again = imported(gm, MUSTER, MUSTER_FLAGS)
    assert (again["imported"], again["ignored_columns"], again["told_apart"]) == (0, [], [])


def test_only_names_are_joined(gm):
    flags = "--column Company=name --column Present=men --column Skill=men"
    assert "two columns for men" in refusal(gm, MUSTER, flags)


def test_any_fields_value_can_be_replaced_and_one_that_no_cell_has_is_named(gm):
    content = "name,faction,men,skill\nPikes,V,100,Veteran\nBows,V,100,\n"
    flags = "--value skill:veteran=13 --value skill:=9 --value faction:V=Valdor --value skill:Raw=8"
    assert imported(gm, content, flags)["unused_values"] == ["skill:Raw"]
    assert units(gm, "faction", "skill") == [("Valdor", 13), ("Valdor", 9)]
    assert "FIELD:FROM=TO" in refusal(gm, content, "--value veteran=13")
    assert 'Did you mean "skill"' in refusal(gm, content, "--value skil:veteran=13")


GUARDS = "name,faction,men,skill\nGuard,Valdor,100,12\n", "Guard,Karsk,200,12\n"


def test_a_namesake_added_to_a_file_does_not_double_the_first(gm):
    imported(gm, GUARDS[0])
    assert imported(gm, "".join(GUARDS))["told_apart"] == ["Guard (Karsk)"]
    assert imported(gm, GUARDS[0].replace("Valdor", "Karsk"))["left_alone"] == ["Guard (Karsk)"]
    assert units(gm, "name", "men") == [("Guard", 100), ("Guard (Karsk)", 200)]


def test_a_unit_that_the_campaign_has_on_another_side_is_named(gm):
    imported(gm, GUARDS[0])
    answer = imported(gm, GUARDS[0].replace("Valdor", "Karsk"))
    assert answer["of_another_faction"] == ["Guard (Valdor, not Karsk)"]


TYPE_WORDS = {
    "Infantry": "light infantry",
    "Fanteria": "light infantry",
    "INFANTARIA": "light infantry",
    "Infanterie": "light infantry",
    "Infantry (heavy)": "heavy infantry",
    "Cavalaria": "cavalry",
    "Cavalry (heavy)": "cavalry",
    "Archers (mounted)": "horse archers",
    "Archer": "archers",
}


def test_plain_type_words_in_a_table(gm):
    rows = "".join(f"{word},Valdor,100,12,{word}\n" for word in TYPE_WORDS)
    imported(gm, "name,faction,men,skill,type\n" + rows)
    assert dict(units(gm, "name", "type")) == TYPE_WORDS


def scenario_of(words, rules=""):
    unit = '[[unit]]\nname = "{0}"\nfaction = "Valdor"\nmen = 100\nskill = 12\ntype = "{0}"\n'
    return f'[rules]\n{rules}\n[[faction]]\nname = "Valdor"\n' + "".join(map(unit.format, words))


def test_plain_type_words_in_a_scenario(gm):
    imported(gm, scenario_of(TYPE_WORDS), name="start.toml")
    assert dict(units(gm, "name", "type")) == TYPE_WORDS


def test_a_house_rules_own_type_comes_before_a_plain_word(gm):
    imported(gm, scenario_of(["Infantry"], 'extra-types = ["infantry"]'), name="start.toml")
    imported(gm, "name,faction,men,skill,type\nPikes,Valdor,100,12,Infantry\n")
    assert units(gm, "type") == [("infantry",), ("infantry",)]


def test_infantry_with_an_unknown_note_is_not_taken_for_light(gm):
    content = "name,faction,men,skill,type\nPikes,Valdor,100,12,Infantry (plate)\n"
    assert 'no troop type "Infantry (plate)"' in refusal(gm, content)


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\t", " \n\n ", "\v"])
def test_a_line_break_or_a_tab_in_a_cell_is_a_space(gm, gap):
    imported(gm, f'name,faction,men,skill\n"Royal{gap}Pikes","Old{gap}Valdor",100,12\n')
    assert units(gm, "name", "faction") == [("Royal Pikes", "Old Valdor")]


@pytest.mark.parametrize("name", ["Valdor.", "Valdro", "Val dor", "Váldor"])
def test_a_new_faction_that_is_nearly_an_old_one_is_warned_of(valdor, name):
    (warning,) = imported(valdor, f"name,faction,men,skill\nBows,{name},100,12\n")["warnings"]
    assert f'"{name}" is nearly "Valdor"' in warning


def test_so_is_one_that_is_nearly_another_of_its_file_and_no_other(gm):
    (warning,) = imported(gm, CLEAN + "Axes,Karsk.,10,10,0\nOars,Ilmar,10,10,0\n")["warnings"]
    assert '"Karsk." is nearly "Karsk"' in warning


def test_the_summary_counts_the_wounded(gm):
    saved("name,faction,men,wounded,skill\nPikes,Valdor,100,20,12\nHost,Valdor,15000,301,9\n")
    assert "3 units with 15,100 men and 321 wounded." in gm.reads("import table.csv --split")


def test_numbered_factions_are_not_taken_for_misspellings(gm, tmp_path):
    rows = "name,faction,men,skill\nA,Clan 9,10,10\nB,Clan 19,10,10\nC,Clann 9,10,10\n"
    (tmp_path / "clans.csv").write_text(rows)
    (warning,) = gm("import clans.csv")["warnings"]
    assert '"Clann 9" is nearly "Clan 9"' in warning
