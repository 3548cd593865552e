"""Whatever `import` is given, it reads it rightly or refuses it clearly."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.files import dates
from ledger.files.forms import ImportOptions
from ledger.values.calendar import gregorian
from tests.files.saving import gcs_document, repacked, saved, workbook
from tests.fuzz.mangling import Tally, mangled, mangled_document

TABLES = {
    "units": 'name,faction,men,wounded,skill,morale,condition,type,withheld,chronicle.wear\nPikes,Valdor,"1,000",5,11.5,6,90%,archers,no,1\nNew,Far,30000,9,9,4,1,militia,yes,0\n',
    "characters": "character;faction;leadership;tactics;skills\nMarshal;Valdor;12;9;riding 13\nInês;Far;11;8;\n",
    "battles": "battle,date,unit,losses,routed,winner\nFord,14/01/1203,Pikes,10,no,Valdor\n,,Axes,20,yes,\n",
}
CREATIONS = {"units": "UnitRaised", "characters": "CharacterAdded", "battles": "BattleRecorded"}
BOOK = workbook(
    Armies=[
        ["name", "faction", "men", "skill"],
        ["New", "Valdor", 100, 11.5],
        ["Old", "Karsk", "=1+9", True],
    ]
)
WORKSHEET_XML = []
repacked(BOOK, lambda xml: WORKSHEET_XML.append(xml.decode()) or xml)
CALENDAR = gregorian()
options = st.builds(
    ImportOptions,
    split=st.just(True),
    update=st.booleans(),
    skip_bad=st.booleans(),
    advance=st.just(True),
)


def try_import(campaign, tally, content, name, chosen=None):
    """An import that is taken must make as many things as it says."""
    with tally.attempt():
        receipt = campaign.import_file(saved(content, name), chosen, dry_run=True)
        types = [event.type for event in receipt.events]
        assert types.count(CREATIONS[receipt.remarks["kind"]]) == receipt.remarks["imported"]
        tally.taken += receipt.remarks["imported"] > 0


@pytest.mark.parametrize("kind", TABLES)
def test_damaged_tables(campaign, kind):
    @settings(max_examples=60)
    @given(text=mangled(TABLES[kind]), chosen=options)
    def check(tally, text, chosen):
        try_import(campaign, tally, text, "table.csv", chosen)

    Tally.expect_both(check)


@given(
    rows=st.lists(
        st.tuples(
            st.text("aé龍 ,;|\"'.1", max_size=8), st.integers(10, 10_000), st.integers(6, 18)
        ),
        min_size=1,
        max_size=4,
    ),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    order=st.permutations(["name", "faction", "men", "skill"]),
)
def test_any_good_table_is_read_to_the_letter(campaign, rows, separator, encoding, order):
    units = [
        {"name": f"No{nth}{name}s", "faction": "Valdor", "men": men, "skill": skill}
        for nth, (name, men, skill) in enumerate(rows)
    ]
    writer = csv.DictWriter(text := io.StringIO(), order, delimiter=separator)
    writer.writeheader()
    writer.writerows(units)
    campaign.import_file(saved(text.getvalue().encode(encoding)))
    read = [[unit.name, unit.men, unit.skill] for unit in campaign.status().units[2:]]
    campaign.undo()
    assert read == [[unit["name"], unit["men"], unit["skill"]] for unit in units]


@given(start=st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"PK\x03\x04"]), rest=st.binary())
def test_noise_is_refused(campaign, start, rest):
    try_import(campaign, tally := Tally(), start + rest, "table.csv")
    assert tally.refused == 1


def test_damaged_workbooks(campaign):
    @settings(max_examples=150)
    @given(xml=mangled(WORKSHEET_XML[0]))
    def check(tally, xml):
        content = repacked(BOOK, lambda _: xml.encode())
        try_import(campaign, tally, content, "book.xlsx", ImportOptions(skip_bad=True))

    Tally.expect_both(check)


@pytest.mark.parametrize("more", [{}, {"men": "100"}], ids=["character", "unit"])
def test_damaged_gcs_sheets(campaign, more):
    @settings(max_examples=50)
    @given(document=mangled_document(gcs_document()))
    def check(tally, document):
        chosen = ImportOptions(values={"faction": "Valdor", **more})
        try_import(campaign, tally, json.dumps(document), "sheet.gcs", chosen)

    Tally.expect_both(check)


def test_damaged_dates():
    cells = st.sampled_from(["14/03/1203 9:30", "Friday, March 14th, 1203", "1203-03-14"])

    @given(cell=cells.flatmap(mangled), order=st.sampled_from([None, "dmy", "mdy"]))
    def check(tally, cell, order):
        with tally.attempt():
            day = dates.day_of(cell, CALENDAR, order)
            assert dates.day_of(CALENDAR.text(day), CALENDAR, None) == day
            tally.taken += 1

    Tally.expect_both(check)
