"""A game in a package of its own is installed, played, and taken away again."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.gm import GM
from tests.web.serving import enter, serving

MUSTER = """
    faction add Valdor --treasury 100000000
    unit raise Pikes --faction Valdor --men 100 --skill 12
    unit raise Bows --faction Valdor --men 100 --skill 12
"""
CARTS = """
@dataclass(frozen=True, kw_only=True)
class Baggage(plugin.ArmySheet):
    carts: int = plugin.after("units")

Supply.sheets = lambda self: [Baggage]
Supply.describe = lambda self, world, thing: {"carts": 2}
"""


@pytest.fixture
def war(new_location, games):
    """Pikes has Morale 6, and has been paid twice before the game is installed."""
    gm = GM(new_location())
    gm.play(f"init --start 1203-01-01 {MUSTER} advance --months 2")
    games.install()
    return gm


def test_a_stock_lasts_its_months_and_then_each_payday_costs_a_point_of_morale(war):
    war.play("supply stock Pikes --months 2 \n advance --months 2")
    war.has("Pikes", morale=6)
    assert war.unit("Pikes", "--system", "supply")["values"] == {"months": 0}
    war("advance --months 2")
    war.has("Pikes", morale=4)
    war.has("Bows", morale=6)
    assert war("verify")["ok"]


def test_its_question_is_answered_of_any_point_as_text_and_as_json(war):
    war.play("supply stock Pikes --months 3 \n tag stocked \n advance --months 2")
    assert war("supply list Valdor")["stocks"] == {"Pikes": 1}
    assert war("supply list Valdor --at stocked")["stocks"] == {"Pikes": 3}
    assert war.reads("supply list Valdor").split()[-2:] == ["Pikes", "1"]
    assert 'Did you mean "Valdor"' in war.tries("supply list Valdr").err


def test_it_can_bring_a_page_and_a_part_of_a_page_over_its_question(war, games, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(games.folder))
    templates, source = games.folder / "stores", games.folder / "warledger_supply.py"
    (templates / "parts").mkdir(parents=True)
    (templates / "stocks.html").write_text(
        '{% extends "frame.html" %}{% block view %}'
        'Left: {{ ask("supply list", faction=asked.of) | figure }}.{% endblock %}'
    )
    (templates / "parts" / "faction.html").write_text(
        '{% if is_gm %}In store: {{ ask("supply list", faction=sheet.id) | figure }}.{% endif %}'
    )
    source.write_text(
        f"from pathlib import Path\n{source.read_text()}\n"
        'Supply.templates = Path(__file__).with_name("stores")\n'
        'Supply.pages = [plugin.Page("/stocks", "stocks", tab="Stocks")]\n'
    )
    war("supply stock Pikes --months 3")
    with serving(war.location) as server, server.client() as client:
        enter(client, server.first_line)
        assert '<a href="/stocks" >Stocks</a>' in client.get("/").text
        assert "Left: Pikes 3." in client.get("/stocks?of=Valdor").text
        assert "In store: Pikes 3." in client.get("/factions/1").text
        assert "Pikes 3" not in client.get("/stocks?of=Valdor&as=public").text


def test_it_can_add_a_field_to_an_army_beside_those_of_another_game(war, games):
    source = games.folder / "warledger_supply.py"
    source.write_text(source.read_text() + CARTS)
    war.play("region add Vale \n army form Host --region Vale --faction Valdor --unit Pikes")
    army = war("army show Host")
    assert (army["carts"], army["mage"], army["men"]) == (2, None, 100)
    assert war("status")["armies"][0]["carts"] == 2


def test_its_projection_is_built_from_the_whole_past_and_not_from_an_old_snapshot(
    gm, games, monkeypatch
):
    monkeypatch.setattr("ledger.engine.worlds.SNAPSHOT_EVERY", 3)
    gm.play(f"{MUSTER} advance --months 5")
    games.install()
    assert gm("query 'SELECT * FROM rations'")["rows"] == [["Pikes", 5, 0], ["Bows", 5, 0]]


def test_it_gets_history_why_diff_correct_export_sql_and_reports(war):
    Path("spring.txt").write_text("supply stock Pikes --months 1\nadvance --months 3")
    stocking = war("run spring.txt")["entries"][0]
    changes = [line["changes"] for line in war("history Pikes")["events"] if line["changes"]]
    months, morale = [{"supply.months": [0, 1]}, {"supply.months": [1, 0]}], [[6, 5], [5, 4]]
    assert changes[1:] == months + [{"morale": each} for each in morale]
    assert war("why Pikes morale")["steps"][-1]["arithmetic"] == "5 − 1 = 4"
    assert [step["after"] for step in war("why Pikes supply.months")["steps"]] == [1, 0]
    assert "Pikes went hungry." in war.reads("report --faction Valdor")
    assert "hungry" not in war.reads("report --public")

    war.play(f"tag hungry \n correct {stocking} months=5")
    war.has("Pikes", morale=6)
    difference = war("diff hungry main")
    assert difference["units"][0]["changes"] == {"morale": [4, 6], "supply.months": [0, 2]}
    assert difference["games"][0]["changes"] == {"hungry": [2, 0]}
    assert war("query 'SELECT unit, field, value FROM profiles'")["rows"] == [
        ["Pikes", "months", 2]
    ]
    war.play("export roster.csv \n export rations.csv --what rations")
    assert "supply.months" in Path("roster.csv").read_text()
    assert '"Pikes",5,0' in Path("rations.csv").read_text()


def test_it_gets_help_house_rules_and_the_web_api_from_the_installed_command(
    war, games, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(games.folder))
    command = [sys.executable, "-m", "ledger", "supply", "stock", "--help"]
    assert "How many paydays it lasts." in subprocess.check_output(command, text=True)
    with serving(war.location) as server, server.client() as client:
        enter(client, server.first_line)
        client.headers["Origin"] = str(client.base_url).rstrip("/")
        assert "supply stock" in [
            each["command"] for each in client.get("/api/commands").json()["commands"]
        ]
        stock = {"command": "supply stock", "fields": {"unit": "Pikes", "months": 1}}
        client.post("/api/commands", json=stock).raise_for_status()
    war.play("rule set supply-hunger 3 \n advance --months 2")
    war.has("Pikes", morale=3)


@pytest.mark.parametrize(
    "command", ["status", "advance --months 1", "history Pikes", "verify", "rebuild"]
)
def test_without_it_the_campaign_names_the_package_and_is_not_called_damaged(war, games, command):
    war("supply stock Pikes --months 1")
    games.uninstall()
    outcome = war.tries(command)
    assert outcome.code == 1
    assert "the package warledger-supply 1.0.0" in outcome.err
    assert "damaged" not in outcome.err + outcome.out


def test_without_it_backup_and_export_still_work(war, games):
    war.play("supply stock Pikes --months 1 \n advance --months 2")
    games.uninstall()
    war.play("backup copy.db \n export all.jsonl")
    assert "warledger-supply" in GM("restored.db").tries("restore all.jsonl").err
    games.install()
    GM("restored.db")("restore all.jsonl")
    for copy in ("copy.db", "restored.db"):
        GM(copy).has("Pikes", morale=5)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("WentHungry", "BandActed", 'Two stored types are named "BandActed"'),
        ('"supply stock"', '"unit raise"', 'Two stored types are named "unit raise"'),
        ('    audience = plugin.Audience(all="faction")\n', "", "WentHungry of the game supply needs an audience"),
        ("from ledger import plugin", "import nowhere", "of the package warledger-supply 1.0.0, cannot be loaded"),
    ],
)  # fmt: skip
def test_a_faulty_game_is_refused_by_name(gm, games, old, new, complaint):
    games.install()
    source = games.folder / "warledger_supply.py"
    source.write_text(source.read_text().replace(old, new))
    assert complaint in gm.tries("status").err
