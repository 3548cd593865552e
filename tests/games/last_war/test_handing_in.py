from datetime import UTC, datetime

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
    ]

    def answers():
        return [*map(war.check, sheets), war.campaign.orders_template("Valdor")]

    before = answers()
    war.do(commands.AddCharacter(name="Spy", faction="Karsk"))
    war.muster("Lurkers", "Karsk", "Ruin", commander="Spy")
    war.put("Horde", "Keep")
    war.submit(Karsk="defend Horde|react Lurkers|make peace: Valdor", Ilmar="ally: Valdor, a pact")
    assert answers() == before


def test_a_new_army_whose_name_another_faction_has_is_told_apart_in_the_turn(peace):
    peace.turn(Valdor="split Host: Horde = Pikes|move Horde: Ford")
    assert peace.where("Horde (Valdor)") == "Ford"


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
