import re

import pytest

from tests.files.saving import imported, refusal, repacked, workbook

HEADER = ["Name", "Faction", "Men", "Skill"]
PIKES, BOWS = ["Pikes", "Valdor", 1000, 11.125], ["Bows", "Karsk", 300.0, 12]
BOOK = {"name": "book.xlsx"}


def test_a_sheet_may_have_a_title_and_gaps_and_its_numbers_are_never_in_doubt(gm):
    rows = [["Our armies"], [], [None, *HEADER], [None, *PIKES], [], [None, *BOWS]]
    answer = imported(gm, workbook(Notes=[["Bring dice"]], Armies=rows), **BOOK)
    assert answer["ignored_sheets"] == ["Notes"]
    gm.has("Pikes", men=1000, skill=11.125)
    gm.has("Bows", men=300)


def test_numbers_kept_as_text_are_read_as_in_csv(gm):
    imported(gm, workbook(Armies=[HEADER, [1066, "Valdor", "1.000", "11,5"]]), **BOOK)
    gm.has("1066", men=1000, skill=11.5)


def test_a_pasted_line_end_is_no_part_of_a_name(gm):
    imported(gm, workbook(Armies=[HEADER, ["Pikes_x000D_\n", "Valdor", 100, 12]]), **BOOK)
    assert gm.unit("Pikes")["name"] == "Pikes"


def test_several_sheets_stop_with_the_flag_that_picks_one(gm):
    data = workbook(North=[HEADER, PIKES], South=[HEADER, BOWS])
    assert "North and South. Pick one with --sheet" in refusal(gm, data, **BOOK)
    assert 'Did you mean "South"' in refusal(gm, data, "--sheet Suoth", **BOOK)
    imported(gm, data, "--sheet south", **BOOK)
    assert [unit["name"] for unit in gm("status")["units"]] == ["Bows"]


def test_a_hidden_sheet_is_not_read(gm):
    imported(gm, workbook(["Old"], New=[HEADER, BOWS], Old=[HEADER, PIKES]), **BOOK)
    assert [unit["name"] for unit in gm("status")["units"]] == ["Bows"]


def test_a_formula_counts_by_its_saved_value(gm):
    data = workbook(Armies=[HEADER, ["Pikes", "Valdor", "=2*250", 12]])
    assert "C2 is a formula with no saved value" in refusal(gm, data, **BOOK)
    worked_out = repacked(data, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>500</v>", xml))
    imported(gm, worked_out, **BOOK)
    gm.has("Pikes", men=500)


def test_a_cell_that_shows_an_error_is_named(gm):
    data = workbook(Armies=[HEADER, ["#REF!", "Valdor", 100, 12]])
    assert "A2 shows the error #REF!" in refusal(gm, data, **BOOK)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 20 * 2**20, "would unpack to 20 MB"),
        (lambda xml: xml[: len(xml) // 2], "not a readable xlsx"),
        (lambda xml: b'<!DOCTYPE w [<!ENTITY a "aaaa">]>' + xml, "not a readable xlsx"),
    ],
    ids=["swollen", "cut short", "entities"],
)
def test_a_workbook_that_is_not_what_it_seems_is_refused(gm, change, cause):
    assert cause in refusal(gm, repacked(workbook(Armies=[HEADER, PIKES]), change), **BOOK)


def test_a_line_break_or_a_tab_in_a_cell_is_a_space(gm):
    rows = [HEADER, ["Royal_x000D_\nPikes", "Old\tValdor", 100, 12]]
    imported(gm, workbook(Armies=rows), **BOOK)
    gm.has("Royal Pikes", faction="Old Valdor")
