"""Questions and actions are declared once, and answer alike on the command line and over HTTP."""

import json
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.errors import Refused
from tests.web.reading import found_in, part, send, text
from tests.web.table import Table
from tests.web.war import TODAY

QUESTIONS, ACTIONS = Campaign.questions(), Campaign.actions()
CREDIT = json.dumps({"command": "faction credit", "fields": {"faction": "Karsk", "amount": 7}})
ALIKE = {
    "audit/statement?faction=Karsk": "audit statement Karsk",
    "status?at=1203-02-15": "status --at 1203-02-15",
    "history?thing=Pikes&own": "history Pikes --own",
    "why?thing=Pikes&field=men": "why Pikes men",
    "log?type=wages&type=battle&limit=2": "log --type wages --type battle --limit 2",
    "unit/list?faction=Valdor&all=yes": "unit list --faction Valdor --all",
    "report?public&from=1203-02-01": "report --public --from 1203-02-01",
    "replay?from=1203-03-01": "replay --from 1203-03-01",
    "query?sql=SELECT 1&format=csv": "query 'SELECT 1' --format csv",
    "diff?a=1203-01-01&b=main": "diff 1203-01-01 main",
    "battle/keys?name=X&attacker=Pikes&defender=Guard": "battle keys X --attacker Pikes --defender Guard",
    f"forecast?months=1&with={CREDIT}": "forecast --months 1 --with 'faction credit Karsk 7'",
    "turn/status": "turn status",
}  # fmt: skip


@pytest.mark.parametrize(("address", "line"), ALIKE.items(), ids=ALIKE.values())
def test_a_route_gives_what_the_command_line_does(client, war, address, line):
    assert client.get(f"/api/questions/{address}").json() == war(line)


def test_they_are_listed_by_their_words_with_their_fields(client):
    questions = {
        each["question"]: each for each in client.get("/api/questions").json()["questions"]
    }
    assert {"status", "history", "audit statement", "siege odds"} <= questions.keys()
    assert questions["audit statement"]["arguments"] == ["faction"]
    assert questions["audit statement"]["schema"]["required"] == ["faction"]
    actions = {each["action"] for each in client.get("/api/actions").json()["actions"]}
    assert {"undo", "timeline fork", "players publish", "players invite", "correct"} <= actions


def test_each_is_described_and_none_takes_a_path():
    for words, model in (QUESTIONS | ACTIONS).items():
        parameters = model.parameters().values()
        assert all([model.summary(), *(each.description for each in parameters)]), words
        assert Path not in [each.type for each in parameters], words


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("audit/statment", 404, 'Did you mean "audit statement"?'),
        ("audit/statement", 400, "Faction is missing"),
        ("audit/statement?factoin=Karsk", 404, 'Did you mean "faction"?'),
        ("history", 400, "exactly one of"),
        ("log?limit=0", 400, "at least 1"),
        ("report?output=report.md", 404, "output"),
        ("backup?path=copy.db", 404, "backup"),
        ("undo", 404, "undo"),
        ("forecast?with=orders submit sheet.txt", 400, "JSON"),
        ("status?as=Karsk", 400, "Only the GM"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(client, address, status, cause):
    answer = client.get(f"/api/questions/{address}")
    assert (answer.status_code, cause in answer.json()["error"]) == (status, True), answer.text


def test_a_units_history_has_one_model(client, war, ids):
    assert (
        client.get(f"/api/units/{ids['Pikes']}").json()["history"] == war("history Pikes")["events"]
    )


def test_a_long_run_of_paydays_is_one_line_on_the_page_as_on_the_terminal(client, war, ids):
    war("unit raise Watch --faction Valdor --men 10 --skill 10")
    war("advance --months 4")
    # Ten men of Skill 10 at a wage of 100.
    line = "Watch was paid 10,000 on each of 4 paydays, up to 1203-08-01."
    assert line in war.reads("history Watch")
    assert line in text(client.get(f"/units/{war.unit('Watch')['id']}").text)


def test_an_action_is_carried_out_once_with_its_reason(client, war):
    fork = {"action": "timeline fork", "fields": {"name": "peace", "at": "1203-02-09"}}
    assert client.post("/api/actions", json=fork | {"dry_run": True}).json()["entry"] is None
    first, second = (
        client.post("/api/actions", json=fork | {"key": "k", "why": "a hunch"}).json()
        for _ in range(2)
    )
    assert (second["repeated"], second["entry"]) == (True, first["entry"])
    assert war("timeline fork peace --at 1203-02-09 --key k")["repeated"]
    assert war("entry", first["entry"])["why"] == "a hunch"
    assert war("status --at peace")["date"] == "1203-02-09"


def test_an_action_takes_a_whole_command(client, war):
    before = war.treasury("Karsk")
    fields = {"entry": TODAY, "insert": json.loads(CREDIT)}
    assert (
        client.post("/api/actions", json={"action": "correct", "fields": fields}).status_code == 200
    )
    assert war.treasury("Karsk") == before + 7


def test_a_question_and_an_action_get_a_page_from_their_declarations(client, war):
    asked = client.get("/do/why?thing=Pikes&field=men").text
    # Of 500 men 100 were lost, and the 50 of those who were wounded have healed.
    assert "So for Pikes, men = 450." in text(part(asked, "answer"))
    assert 'Did you mean "Pikes"?' in text(client.get("/do/history?thing=Pykes").text)
    send(client, client.get("/do/tag").text, "command", name="spring")
    assert war("status --at spring")["date"] == TODAY


@pytest.mark.parametrize("whose", ["Valdor", "--public"])
def test_a_player_reaches_only_the_questions_for_readers(client, war, whose):
    player = Table(war, client).player(whose)
    reached = {
        words
        for words in QUESTIONS | ACTIONS
        if player.get(f"/api/questions/{words.replace(' ', '/')}").status_code != 403
    }
    listed = {each["question"] for each in player.get("/api/questions").json()["questions"]}
    assert reached == listed == {"history", "why", "report", "rule show"}


def test_a_player_is_answered_as_that_reader_at_what_was_published(client, war, ids):
    player = Table(war, client).player("Valdor")
    asked = [f"history?id={ids['Pikes']}", f"why?id={ids['Pikes']}&field=men", "report"]
    before = [player.get(f"/api/questions/{each}") for each in asked]
    assert [each.status_code for each in before] == [200] * 3
    assert [list(line["data"]) for line in before[0].json()["events"]] == [["day"]] * len(
        before[0].json()["events"]
    )
    assert (before[1].json()["value"], before[2].json()["reader"]) == (450, "Valdor")
    war.play("unit recruit Pikes --men 7 \n faction add Xanadu \n advance --months 1")
    again = [player.get(f"/api/questions/{each}").text for each in asked]
    assert again == [each.text for each in before]
    tricks = (
        *(f"history?id={id}" for id in ids.values()),
        *("history?thing=Hidden Lancer", "why?thing=Xanad&field=treasury", "report?faction=Karsk"),
        *("report?as=Karsk", "report?errata=x", "report?at=main", "report?to=1203-06-01"),
    )
    secrets = ("Hidden Lancers", "6,161", "6161", "Xanadu", "traitor", "73,737,373")
    for address in (*asked, *tricks):
        assert found_in(player.get(f"/api/questions/{address}").text, secrets) == [], address


def test_a_program_asks_and_acts_by_the_same_declarations(war):
    with war.open() as campaign:
        campaign.execute(ACTIONS["tag"](name="then", at="1203-01-01"))
        assert campaign.ask(QUESTIONS["unit show"](unit="Pikes"), "then").men == 500
        with pytest.raises(Refused, match="exactly one of"):
            campaign.ask(QUESTIONS["unit show"]())


def test_the_form_of_a_battle_asks_for_its_odds_and_its_dice(client):
    sides = {"name": "Dusk", "attacker": "Pikes", "defender": "Guard", "runs": 3}
    assert "In 3 runs" in text(client.post("/battles/forecast", data=sides).text)
    assert "battle/" in text(client.post("/battles/keys", data=sides).text)
