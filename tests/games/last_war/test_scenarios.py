from pathlib import Path

import pytest

from ledger.games.last_war.orders.actions import OF_THE_REALM
from tests.gm import GM

FOUR_REALMS = Path(__file__).parents[3] / "docs" / "four-realms"
SCENARIO = """
[rules]
march = 2
races = { elf = { superiority = 1 } }

[[factions]]
name = "Valdor"
race = "elf"
at-war-with = "Karsk"
allies = [1066]

[[factions]]
name = "Karsk"
at_war_with = ["valdor"]

[[factions]]
name = 1066

[[region]]
name = "Vale"
owner = "Valdor"
borders = ["Keep"]

[[region]]
name = "Keep"
owner = "Karsk"
city = 2
borders = ["Moor"]

[[region]]
name = "Moor"

[[character]]
name = "Seer"
faction = "Valdor"
skills = { mage = 1 }

[[unit]]
name = "Bows"
faction = "Valdor"
men = 1_000
skill = 11
type = "archers"
kit-price = 50

[[army]]
name = "Host"
faction = "Valdor"
region = "Vale"
units = ["Bows"]
mage = "Seer"
plan = { centre = "archers", left-attacks = ["centre", "right"] }
"""


def saved(text):
    Path("start.toml").write_text(text, encoding="utf-8")
    return "start.toml"


def test_a_scenario_sets_up_everything_for_free_and_is_one_undo(gm):
    gm("import", saved(SCENARIO))
    state, army = gm("state show Valdor"), gm("army show Host")
    assert (state["at_war_with"], state["allies"], state["race"]) == (["Karsk"], ["1066"], "elf")
    assert (army["mage"], army["men"], gm.treasury()) == ("Seer", 1_000, 0)
    assert army["plan"] == "centre=archers, left attacks=centre > right"
    assert gm("region show Keep")["borders"] == ["Vale", "Moor"]
    assert gm("orders template Valdor")["armies"][0]["moves"] == 2
    gm("undo")
    assert gm("status")["factions"] == []


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("city = 2", "city = 8", ["1 fault", "region Keep", "7"]),
        ("city = 2", "citty = 2", ["1 fault", "region Keep", '"city"']),
        ('name = "Keep"', "", ["region number 2: Name is missing"]),
        ("march = 2", "marsh = 2", ["rule marsh", '"march"']),
        ("skill = 11", 'skill = "good"', ["unit Bows"]),
        ("[[army]]", "[[armee]]", ['"army"']),
        ("[[army]]", "[army]", ["the line [[army]]"]),
        ("men = 1_000", "men = 1,000", ["not valid TOML", "line 41"]),
        ('[[factions]]\nname = "Karsk"', '[[faction]]\nname = "Karsk"', ["one spelling"]),
        ("city = 2", 'border = ["Vale"]', ["one spelling"]),
        ('race = "elf"', 'faction = "Karsk"', ["faction Valdor", '"faction"']),
    ],
)
def test_a_faulty_scenario_imports_nothing_and_names_the_cause(gm, right, wrong, words):
    message = gm.is_refused("import", saved(SCENARIO.replace(right, wrong)))
    assert [word for word in words if word not in message] == [], message
    assert "Input should be a valid string" not in message


def test_the_four_realms_play_three_years_and_verify():
    gm = GM("realms.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("run", FOUR_REALMS / "play.txt")
    status = gm("status")
    assert (status["date"], len(status["factions"])) == ("1206-01-01", 4)
    assert len(status["regions"]) >= 20
    assert len(gm.events("OrdersSubmitted")) == 12
    assert gm("region show Karskhold")["owner"] == "Valdor"
    assert gm("verify")["ok"]


def test_the_four_realms_play_on_for_three_years_of_running_their_realms():
    gm = GM("realms.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("run", FOUR_REALMS / "play.txt")
    gm("run", FOUR_REALMS / "play-on.txt")
    given = [event["data"] for event in gm.events("OrdersSubmitted")[12:]]
    assert (gm.date(), len(given)) == ("1209-01-01", 12)
    assert {order["action"] for sheet in given for order in sheet["orders"]} >= {*OF_THE_REALM}
    assert [event for event in gm.events("OrderSkipped") if event["date"] > "1206-01-01"] == []
    assert gm("region show", "Grey Moor")["owner"] == "Valdor"
    assert len(gm.events("ContractMade")) == 1
    assert gm("verify")["ok"]
