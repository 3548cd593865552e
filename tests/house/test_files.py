"""Fields in rosters, and a book in a scenario."""

import pytest

from tests.house.books import WORKED, GMWithBook

BOOK = """
[fields.unit.supplies]
start = 2
max = 6
[fields.unit.zeal]
start = 0.5
[fields.unit.sworn]
start = false
[fields.unit.war_cry]
start = "none"
[fields.unit.carts]
start = 0
merge = "sum"
[fields.character.loyalty]
start = 5
"""
ROSTER = """\
Name;Faction;Men;Skill;Supplies;Zeal;Sworn;War cry;Carts
Guard;Valdor;100;12;5;-1,125;sim;=Onward, all;3
Levy;Valdor;100;9;;;;;
"""
GUARD = {"supplies": 5, "zeal": -1.125, "sworn": True, "war_cry": "=Onward, all", "carts": 3}
START = {"supplies": 2, "zeal": 0.5, "sworn": False, "war_cry": "none", "carts": 0}


@pytest.fixture
def gm(company):
    company.imports(BOOK)
    return company


def mustered(gm, text=ROSTER, *flags):
    return gm("import", gm.file(text, "roster.csv"), "--decimal", "comma", *flags)


def test_a_column_named_after_a_field_sets_it(gm):
    entry = mustered(gm)["entry"]
    assert (gm.unit("Guard")["fields"], gm.unit("Levy")["fields"]) == (GUARD, START)
    gm("correct", entry, "Levy.supplies=0", "Guard.field.carts=4")
    assert (gm.value("Levy", "supplies"), gm.value("Guard", "carts")) == (0, 4)


def test_an_update_rules_only_on_what_differs(gm):
    mustered(gm)
    done = mustered(gm, ROSTER.replace(";5;", ";6;"), "--update")
    assert [each["type"] for each in done["events"]] == ["FieldChanged"]
    assert gm.unit("Guard")["fields"] == GUARD | {"supplies": 6}


def test_a_value_that_a_field_cannot_have_makes_a_bad_row(gm):
    path = gm.file("name,faction,men,skill,supplies\nGuard,Valdor,100,12,7\n", "roster.csv")
    assert "line 2: Supplies goes from" in gm.is_refused("import", path)


def test_a_split_row_shares_out_a_sum(gm):
    mustered(gm, ROSTER.replace("100;12", "15000;12"), "--split")
    assert [gm.values(f"Guard ({nth})", "carts supplies") for nth in (1, 2)] == [(2, 5), (1, 5)]


def test_a_character_s_column_is_its_field_and_no_skill(gm):
    gm("import", gm.file("name,faction,riding,loyalty\nAda,Valdor,12,9\n", "people.csv"))
    ada = gm("character show Ada")
    assert (ada["skills"], ada["fields"]) == ({"riding": 12}, {"loyalty": 9})


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_an_exported_roster_imports_again_whole(gm, tmp_path, name):
    mustered(gm)
    gm("export", tmp_path / name)
    other = GMWithBook(tmp_path / "other.db")
    other("init --start 1203-11-01")
    other.imports(BOOK)
    other("import", tmp_path / name)
    assert [each["fields"] for each in other("unit list")["units"]] == [START, START, GUARD, START]


SCENARIO = """
[[faction]]
name = "Karn"
grain = 40

[[unit]]
name = "Raiders"
faction = "Karn"
men = 300
skill = 11
fields = { supplies = 4 }
"""


@pytest.mark.parametrize("book", ['"house.toml"', f"'''\n{WORKED}'''"])
def test_a_scenario_carries_a_book_and_its_things_fields(company, book):
    beside = company.file(WORKED, "house.toml")
    company("import", company.file(f"book = {book}\n{SCENARIO}", "start.toml"))
    beside.unlink()
    assert (company.value("Karn", "grain"), company.value("Raiders", "supplies")) == (40, 4)
    assert company.events("BookImported")[0]["data"]["text"] == WORKED
    company("undo")
    assert company.unit("Pikes")["fields"] == {}


def test_a_scenario_gives_fields_of_the_book_in_force(worked):
    worked("import", worked.file(SCENARIO, "start.toml"))
    assert worked.value("Karn", "grain") == 40


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('book = "lost.toml"', "beside the scenario"),
        ('book = "../house.toml"', "beside the scenario"),
        ("book = 3", "a file's name"),
        ('book = "house.toml"' + SCENARIO.replace("= 4 }", "= 9 }"), "unit Raiders: Supplies"),
        ('book = "house.toml"' + SCENARIO.replace("supplies", "suplies"), 'mean "supplies"'),
    ],
)
def test_a_faulty_scenario_is_refused(company, tmp_path, text, told):
    (folder := tmp_path / "scenario").mkdir()
    for place in (tmp_path, folder):
        (place / "house.toml").write_text(WORKED, encoding="utf-8")
    (folder / "start.toml").write_text(text, encoding="utf-8")
    assert told in company.is_refused("import", folder / "start.toml")
