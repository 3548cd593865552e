from datetime import UTC, datetime
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest

from ledger import commands
from ledger.scheduler.passes import RunOptions


def given(table):
    return {sheet["faction"]: sheet["orders"] for sheet in table("turn status")["sheets"]}


def test_a_template_lists_only_the_factions_armies_and_is_itself_a_sheet(war):
    war.put("Host", "Keep")
    (army,) = war("orders template Valdor")["armies"]
    assert (army["name"], army["moves"], army["can_enter"]) == ("Host", 3, ["Moor", "Hills"])
    assert set(army["may"]) >= {"besiege", "assault", "plunder"}
    assert "conquer" not in army["may"]
    war("orders submit", war.write(war.reads("orders template Valdor") + "assault Host"))
    assert given(war) == {"Valdor": ["assault Host"]}


def test_a_sheet_may_cost_six_actions_and_no_more(war):
    war.put("Host", "Keep")
    full = "plunder Host|" * 4 + "besiege Host"
    assert "costs 6 of 6 actions" in war.reads("orders check", war.sheet(full))
    outcome = war.tries("orders check", war.sheet(f"{full}|react Host"))
    assert outcome.code == 1
    assert "line 8: The sheet costs 6.5 actions, and the budget is 6" in outcome.out
    assert "line 8" in war.is_refused("orders submit sheet.txt")


def test_a_new_sheet_replaces_the_last_and_can_be_withdrawn(peace):
    peace.submit(Valdor="move Host: Ford")
    peace.submit(Valdor="defend Host")
    assert given(peace) == {"Valdor": ["defend Host"]}
    assert "Missing: Karsk and Ilmar." in peace.reads("turn status")
    peace("orders withdraw Valdor")
    assert "has given no orders" in peace.is_refused("orders withdraw Valdor")
    assert peace.turn() == []


@pytest.mark.parametrize("year", [1202, 1204])
def test_a_sheet_for_another_year_is_refused(peace, year):
    sheet = peace.write(f"faction: Valdor\nturn: {year}\ndefend Host")
    assert "this is the turn of 1203" in peace.is_refused("orders submit", sheet)


def test_a_check_is_the_same_whatever_another_faction_has_or_has_ordered(war):
    sheets = [
        "move Host: Ford > Moor > Keep|assault Host|conquer Host|make peace: Karsk",
        "move Host: Ford > Ruin|besiege Host|ally: Ilmar, a pact",
        "move Lurkers: Ford|move Lurker: Ford|merge Host: Lurkers|assign Host: Spy|mage Host: Spi",
        "split Host: Van = Lurkers Men",
        "split Host: Lurkers = Pikes",
        "Lurkers|Move the Lurk to Ford|Spy leads the Host|Hello Lurkers|Repair the Lurkers Men",
        "detach Pikes: 50 as Lurkers Men|raise Axes: 10 archers, in Vale, into Lurkers|react Host",
    ]

    def answers():
        return [*map(war.check, sheets), war.campaign.orders_template("Valdor")]

    war("region set Vale population=8")
    before = answers()
    war.do(commands.AddCharacter(name="Spy", faction="Karsk"))
    war.muster("Lurkers", "Karsk", "Ruin", commander="Spy")
    war.put("Horde", "Keep")
    war.submit(Karsk="defend Horde|react Lurkers|make peace: Valdor", Ilmar="ally: Valdor, a pact")
    assert answers() == before


def test_in_the_first_edition_a_new_army_is_told_apart_from_anothers_namesake(peace):
    peace.rule("edition", 1)
    peace.turn(Valdor="split Host: Horde = Pikes|move Horde: Ford")
    assert peace.where("Horde (Valdor)") == "Ford"


def test_a_players_new_names_are_never_changed_by_another_factions(peace):
    peace("region set Ford population=8")
    peace.turn(Valdor="detach Pikes: 500 as Axes|split Host: Horde = Axes|move Horde: Ford")
    peace.muster("Lurkers", "Karsk", "Keep")
    peace.turn(Valdor="raise Lurkers Men: 100 archers, in Ford, into Lurkers|defend Horde")
    armies = peace.campaign.orders_template("Valdor").armies
    assert [(army.name, army.region, army.units[0].partition(" (")[0]) for army in armies] == [
        ("Host", "Vale", "Pikes"),
        ("Horde", "Ford", "Axes"),
        ("Lurkers", "Ford", "Lurkers Men"),
    ]
    assert "Hills" in peace.campaign.orders_template("Karsk").armies[0].region


def test_the_gm_tells_namesakes_apart_and_corrects_entries_that_name_them(peace):
    peace.turn(Valdor="detach Pikes: 500 as Axes")
    assert 'Write "Axes~1" or "Axes~2"' in peace.is_refused("unit show Axes")
    entry = peace("unit recruit Axes~2 --men 10")["entry"]
    peace("correct", entry, "men=20")
    assert (peace.unit("Axes~1")["men"], peace.unit("axes~2")["men"]) == (4_000, 520)
    peace("unit disband Axes~2")
    assert peace.unit("Axes")["faction"] == "Karsk"


def folder(**sheets):
    Path("in").mkdir(exist_ok=True)
    for name, text in sheets.items():
        Path("in", f"{name}.txt").write_text(text.replace("|", "\n"), encoding="utf-8")
    return "in"


VALDOR, KARSK = "faction: Valdor|turn: 1203|", "faction: Karsk|turn: 1203|"


def test_a_folder_gives_its_good_sheets_the_faults_of_the_rest_and_who_is_missing(peace):
    folder(a=VALDOR + "defend Host", b=KARSK + "move Horde: Glade", c="faction: Ilmar|turn: 1203")
    Path("in/picture.png").write_bytes(b"\x89PNG\0\0\0\xff")
    Path("in/.hidden").write_text("defend Host")
    answer = peace("orders submit in --key turn")
    assert [(each["faction"], each["taken"]) for each in answer["sheets"]] == [
        *[("Valdor", True), ("Karsk", False), ("Ilmar", True), (None, False)]
    ]
    assert (
        "line 3: Every way to Glade crosses land that is closed" in answer["sheets"][1]["faults"][0]
    )
    assert (answer["missing"], given(peace)) == (
        ["Karsk"],
        {"Valdor": ["defend Host"], "Ilmar": []},
    )
    assert peace("orders submit in --key turn")["repeated"]
    peace("undo")
    assert given(peace) == {}
    shown = peace.reads("orders submit in/a.txt in/b.txt --dry-run")
    assert "b.txt was not taken" in shown
    assert "Missing: Karsk and Ilmar." in shown
    assert given(peace) == {}


def test_sheets_of_which_none_is_good_are_refused_and_so_are_two_for_one_faction(peace):
    folder(a=VALDOR + "defend Host", b=VALDOR + "move Host: Ford", c=KARSK + "defend Hrode")
    refusal = peace.is_refused("orders submit in")
    assert "are each for Valdor" in refusal
    assert "c.txt: line 3" in refusal
    Path("empty").mkdir()
    assert "0 files" in peace.is_refused("orders submit empty")


def test_a_sheet_that_does_not_say_whose_it_is_takes_a_faction_and_may_be_piped(peace, monkeypatch):
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO("Difendo Vale".encode("utf-16"))))
    peace("orders submit - --faction Valdor")
    assert given(peace) == {"Valdor": ["defend Host"]}
    assert "faction: NAME" in peace.is_refused("orders submit", peace.write("defend Host"))
    assert peace("orders check sheet.txt --faction Valdor")["ok"]
    assert "of Valdor, not Karsk" in peace.is_refused(
        "orders submit --faction Karsk", peace.sheet("")
    )
    peace.campaign.submit_sheets(folder(a=VALDOR, b="defend Horde"), faction="Karsk")
    assert given(peace) == {"Valdor": [], "Karsk": ["defend Horde"]}


def test_partial_takes_the_good_lines_and_keeps_the_rest_before_the_gm(war):
    war.put("Host", "Moor")
    sheet = war.sheet("move Host: Kepe|plunder Host|tactic Host: defensive|send Ilmar: 5|dig Host")
    war.is_refused("orders submit", sheet)
    entry = war("orders submit --partial", sheet)["entry"]
    # It would have plundered Moor, and the player meant Keep.
    assert given(war) == {"Valdor": ["tactic Host: defensive", "send Ilmar: 5"]}
    war("correct", entry, "2=send Ilmar: 6")
    assert [line["line"] for line in war("turn status")["sheets"][0]["held"]] == [3, 4, 7]
    assert 'Not taken: line 4, "plunder Host"' in war.reads("turn status")
    war.submit(Valdor="defend Host")
    assert war("turn status")["sheets"][0]["held"] == []


def test_partial_takes_nothing_that_stood_on_a_line_that_is_left(peace):
    peace("orders submit --partial", peace.sheet("move Host: Ford > Sea|defend Host|send Ilmar: 5"))
    assert given(peace) == {"Valdor": ["send Ilmar: 5"]}
    peace.is_refused("orders submit --partial", peace.sheet("move Host: Sea"))
    peace.is_refused(
        "orders submit --partial", peace.write("faction: Valdor\nturn: 9\ndefend Host")
    )


def test_sheets_can_be_handed_in_by_a_run_and_inserted_by_a_correction(peace):
    folder(a=VALDOR + "March to Ford", b=KARSK)
    before = peace("status")["head"]
    peace("run", peace.write("orders submit in\nadvance --years 1", "play.txt"))
    assert peace.where("Host") == "Ford"
    peace.write("Grant passage to Karsk")
    peace("correct", before, "--insert", "orders submit sheet.txt --faction Ilmar")
    assert len(peace.events("PassageGranted")) == 1
    assert "One sheet" in peace.is_refused("correct", before, "--insert", "orders submit in")


def test_a_correction_is_never_passed_over_as_chat(peace):
    entry = peace("orders submit", peace.sheet("defend Host"))["entry"]
    peace.is_refused("correct", entry, "1=blah blah")
    peace("correct", entry, "1=March to Ford")
    assert given(peace) == {"Valdor": ["move Host: Ford"]}


def test_advance_can_wait_on_the_years_last_day_for_the_players_but_not_for_an_npc(peace):
    peace.submit(Valdor="move Host: Ford")
    peace("state set Ilmar npc=yes")
    answer = peace("advance --years 2 --wait-for-orders")
    assert (answer["date"], answer["waiting_for"]) == ("1203-12-31", ["Karsk"])
    assert peace.where("Host") == "Vale"
    peace.submit(Karsk="pass")
    assert peace("advance --days 1 --wait-for-orders")["date"] == "1204-01-01"
    assert peace.where("Host") == "Ford"


def test_a_schedule_waits_for_missing_orders_and_goes_on_once_they_are_in(peace):
    peace("schedule add turn --cron @weekly --since 2026-01-01T12:00 --years 1 --wait-for-orders")

    def tick():
        with peace.open() as campaign:
            campaign.run_schedules(datetime(2026, 1, 6, tzinfo=UTC), RunOptions())
        return peace.date(), peace.where("Host")

    peace.submit(Valdor="move Host: Ford", Karsk="")
    assert [tick(), tick()] == [("1203-12-31", "Vale")] * 2
    peace.submit(Ilmar="")
    assert [tick(), tick()] == [("1204-01-01", "Ford")] * 2
