from pathlib import Path

import pytest

from tests.files.saving import CLEAN, imported, refusal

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
lines",Valdor,100,12,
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
