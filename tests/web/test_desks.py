"""The pages for daily work give what the command line gives."""

import re
import threading
from pathlib import Path

import pytest

from ledger.web.served import ServedCampaign
from tests.gm import GM
from tests.web.reading import link, part, rows, send, text
from tests.web.table import REALMS


@pytest.mark.parametrize("form", ["csv", "journal", "jsonl"])
def test_an_export_is_the_command_s(room, any_war, form):
    any_war(f"export out.{form} --format {form}")
    answer = room(any_war).get("/files/export", params={"format": form})
    assert answer.content == Path(f"out.{form}").read_bytes()


def test_an_upload_has_the_limits_of_a_file_and_its_own_name(client, war):
    before = war.world()
    for name, content, cause in (
        ("../big.toml", b"#" * (10 * 2**20 + 1), "10 MB"),
        ("empty.csv", b"", "empty.csv"),
    ):
        answer = client.post("/do/import", files={"file": (name, content)})
        assert (answer.status_code, cause in text(answer.text)) == (400, True)
        assert "/tmp" not in answer.text
    assert war.world() == before


def test_sql_and_its_audits(client):
    html = client.get("/query", params={"sql": "select men from units where name = 'Pikes'"}).text
    assert rows(html, "answer") == [["450"]]
    assert client.get(link(html, "Download as CSV")).text.split()[-1] == "450"
    assert 'role="alert"' in client.get("/query", params={"sql": "delete from units"}).text
    assert "The Ford" in part(client.get("/query?audit=casualties").text, "answer")


def test_a_schedule_is_added_run_posted_once_and_paused(room, any_war, hook):
    client = room(any_war)
    plan = {"name": "weekly", "every": "1000w", "since": "2000-01-01T00:00", "days": 1}
    plan["webhook_env"] = "WAR_HOOK"
    html = send(client, client.get("/schedules").text, "add", **plan).text
    html = send(client, send(client, html, "timekeeper").text, "run").text
    assert (any_war.date(), len(hook.posts)) == ("1203-04-02", 1)
    (schedule,) = any_war("schedule list")["schedules"]
    send(client, html, f"pause-{schedule['id']}")
    assert any_war("schedule list")["schedules"][0]["state"] == "paused"


def test_a_sent_report_has_errata_after_a_correction(client, war):
    html = send(client, client.get("/report?month=1203-02").text, "publish", name="feb").text
    war("correct 8 men=600")
    errata = client.get(f"{link(html, 'Errata')}&format=markdown").text
    assert war("report --errata feb")["text"].split() == text(part(errata, "message-1")).split()


def test_a_what_if_is_compared_merged_and_what_was_left_is_a_click_away(client, war):
    war.play(
        "timeline fork plan \n timeline fork newer \n --timeline plan unit recruit Pikes --men 7"
    )
    assert 'name="b" value="plan"' in client.get("/timelines?timeline=plan").text
    send(client, client.get("/timelines").text, "merge", source="plan")
    war.has("Pikes", men=457)
    war.play("unit recruit Pikes --men 3 \n rewind 1203-02-01")
    html = client.get("/timelines").text
    send(client, html, re.search(r"return-\d+", html)[0])
    war.has("Pikes", men=460)


def test_a_refusal_s_way_out_keeps_the_timeline_and_leads_in_no_circle(client, war):
    war("timeline fork plan")
    assert link(client.get("/nowhere?timeline=plan").text, "To the overview") == "/?timeline=plan"
    assert client.get(link(client.get("/?as=Nobody").text, "To the overview")).status_code == 200


def test_a_search_ignores_accents_and_numbers_sort_as_numbers(client, war):
    for name in ("1009th Dragão", "9th Dragão"):
        war("unit raise", name, *["--faction", "Valdor", "--men", "50", "--skill", "10", "--free"])
    assert client.get("/names?noun=unit&text=dragao").json() == ["9th Dragão", "1009th Dragão"]


def test_a_picker_never_lists_a_multitude(client, war):
    Path("many.csv").write_text(
        "name,men,skill,faction\n" + "".join(f"Levy {n},50,10,Valdor\n" for n in range(300))
    )
    war("import many.csv")
    assert "Levy 1" not in client.get("/do/unit/recruit").text
    assert len(client.get("/names?noun=unit&text=levy").json()) <= 100


def test_why_goes_back_to_the_first_step(client, war, ids):
    war("advance --years 3")
    html = client.get(f"/factions/{ids['Valdor']}?why=treasury").text
    while "earlier-steps" in html:
        html = client.get(link(html, "Earlier steps")).text
    assert "treasury 0 → 10,000,000" in text(html)


def test_a_state_s_figure_explains_itself(client, war, ids):
    war("state set Valdor stability=2")
    assert "stability 0 → 2" in text(client.get(f"/factions/{ids['Valdor']}?why=stability").text)


def test_pages_answer_and_progress_shows_during_a_long_advance(client, war, monkeypatch):
    halfway, seen, note = threading.Event(), threading.Event(), ServedCampaign._note_progress

    def held(served, task, *work):
        note(served, task, *work)
        if task == "Advance":
            halfway.set()
            assert seen.wait(30)

    monkeypatch.setattr(ServedCampaign, "_note_progress", held)
    form = {"data": {"years": 1, "key": "k"}}
    advance = threading.Thread(target=client.post, args=("/do/advance",), kwargs=form)
    advance.start()
    assert halfway.wait(30)
    (_, done, total), overview = client.get("/progress?key=k").json(), client.get("/").text
    seen.set()
    advance.join()
    assert done < total
    assert "<output>1203-04-01" in overview
    assert war.date() == "1204-04-01"


@pytest.mark.parametrize("system", ["gurps", "last-war", "chronicle", "mahar", "empire"])
def test_a_battle_is_fought_in_every_game(client, war, system):
    sides = {"attacker": "Bows", "defender": "Rabble", "system": system}
    html = client.get("/battles/new").text
    answer = send(client, html, "battle", name="Dusk", **sides)
    assert "Dusk was fought" in part(answer.text, "verdict")
    assert ('class="slots"' in answer.text) == (system == "last-war")
    fought = war.world()
    war("undo")
    war(f"battle fight Dusk --attacker Bows --defender Rabble --system {system}")
    assert war.world() == fought


@pytest.mark.parametrize("system", ["gurps", "chronicle", "mahar", "empire"])
def test_an_open_battle_offers_its_next_moves_with_a_box_for_dice(client, system):
    sides = {"attacker": "Bows", "defender": "Rabble", "system": system, "stepwise": "yes"}
    html = send(client, client.get("/battles/new").text, "battle", name="Dusk", **sides).text
    assert f'action="/do/{system}/' in html
    assert 'name="roll"' in html


def test_the_aids_for_empire(client, war):
    asked = {"test": "morale", "unit-0": "Pikes", "disordered-0": "yes"}
    (side,) = war("empire modifiers morale Pikes --disordered Pikes")["units"]
    assert f"Pikes: {side['total']:+d}" in text(client.post("/empire", data=asked).text)
    points = war("empire corps Valdor")["points"]
    assert f"{points:,} points" in text(client.get("/empire?faction=Valdor").text)


@pytest.mark.parametrize("game", ["gurps", "chronicle", "mahar", "empire"])
def test_an_open_battle_is_stepped_and_forecast_from_its_page(client, war, game):
    plan = {"name": "Again", "attacker": "Pikes", "defender": "Guard", "system": game}
    html = client.post("/battles/new", data=plan | {"stepwise": "yes"}).text
    assert send(client, html, "odds", runs=2).status_code == 200
    forms = re.findall(rf'<form id="({game}-[\w-]+)"', html)
    (first, *_) = (each for each in forms if 'name="battle"' in part(html, each))
    before = war("verify")["entries"]
    assert send(client, html, first).status_code == 200
    assert war("verify")["entries"] == before + 1


def test_a_preview_shows_the_keys_of_its_dice(client, war):
    war("battle begin Again --attacker Pikes --defender Guard --system gurps")
    shown = text(client.post("/do/gurps/turn", data={"dry_run": "yes"}).text)
    assert re.search(r"on a d\d+, key \S+/pikes", shown)


def test_a_turn_s_story_outlasts_an_undo_and_another_reader(room, realms):
    realms("advance --years 1")
    client = room(realms)
    other = client.get("/turn/story?year=1203&as=Karsk")
    assert other.url.path == "/report"
    assert re.search("the turn of 1203 .* For Karsk", text(other.text))
    earlier = client.get("/turn/story?year=1203&at=1203-12-31")
    assert (earlier.status_code, "Rewind to 1203-12-31" in earlier.text) == (200, True)


def test_the_overview_looks_ahead_a_year_of_the_campaign_s_own_calendar(room):
    months = ", ".join(f'{{ name = "M{nth}", days = 20 }}' for nth in range(17))
    Path("long.toml").write_text(f"months = [{months}]", encoding="utf-8")
    gm = GM("long.db")
    gm.play("init --start 5-01-01 --calendar long.toml \n faction add Valdor --income 100")
    assert "By 6-01-01 1,700" in text(room(gm).get("/").text).replace("0006", "6")


def test_the_news_of_an_advance_sums_up_the_wages(room, realms):
    said = text(room(realms).post("/do/advance", data={"years": 1}).text)
    assert ("wage bills were paid" in said, " was paid " in said) == (True, False)


def test_a_fault_in_a_corrected_sheet_has_its_order_s_number(realms):
    sheet = realms("orders submit", REALMS / "orders" / "1203-valdor.txt")["entry"]
    assert "line 2:" in realms.is_refused("correct", sheet, "2=move First Army: Atlantis")


def test_whole_armies_fight_and_one_side_can_play_itself(room, realms):
    client, sides = room(realms), {"attacker_army": "First Army", "defender_army": "The Horde"}
    plan = {"name": "Clash", "system": "gurps", "stepwise": "yes"} | sides
    html = client.post("/battles/new", data=plan).text
    (began,) = (each["data"] for each in realms.events("BattleBegan"))
    armies = {each["name"]: len(each["units"]) for each in realms("status")["armies"]}
    assert (len(began["attackers"]), len(began["defenders"])) == tuple(
        map(armies.get, sides.values())
    )
    send(client, html, "auto-defenders")
    assert [it["data"]["automatic"] for it in realms.events("SidesHandedOver")] == [["defenders"]]


def test_a_ruling_s_form_shows_what_it_would_replace(client, war):
    html = client.get("/do/unit/set?unit=Pikes").text
    assert re.search(r'name="men"[^>]*placeholder="Now 450"', html)
    answer = client.post("/do/unit/set", data={"unit": "Pikes"})
    assert (answer.status_code, "FIELD=VALUE" in answer.text) == (400, False)


def test_a_thing_that_is_gone_has_no_buttons_that_would_act_on_its_namesake(room, realms):
    def page_of_newest():
        (army,) = (each for each in realms("status")["armies"] if each["name"] == "Second Army")
        return f"/armies/{army['id']}"

    old, client = page_of_newest(), room(realms)
    realms("army disband 'Second Army'")
    realms("unit raise Fresh --faction Valdor --men 100 --skill 10")
    realms("army form 'Second Army' --faction Valdor --region Vale --unit Fresh")
    offered = ["/do/army/disband" in client.get(each).text for each in (old, page_of_newest())]
    assert offered == [False, True]


def test_a_battle_may_have_the_name_of_one_that_is_over(client, war):
    plan = {"name": "The Ford", "attacker": "Pikes", "defender": "Guard", "system": "empire"}
    before = len(war.events("BattleRecorded"))
    html = client.post("/battles/new", data=plan | {"stepwise": "yes"}).text
    offered = re.findall(
        r'<option value="([^"]+)"', part(html, "empire-combat").split("</select>")[0]
    )
    assert offered == ["Pikes", "Guard"]
    send(client, html, "finish")
    war("undo")
    war("battle fight 'The Ford'")
    assert len(war.events("BattleRecorded")) == before + 1
    war.play("undo \n undo")
    client.post("/battles/new", data=plan)
    assert len(war.events("BattleRecorded")) == before + 1


def test_the_list_of_battles_counts_the_captured(room, realms):
    realms("battle fight Ford --system mahar --attacker 'Silver Bows' --defender 'Barrow Host'")
    assert realms.unit("Barrow Host")["men"] == 0
    assert "Morvane lost 6,000" in text(room(realms).get("/battles").text)


def test_a_rename_and_an_insertion_are_told_in_plain_words(client, war):
    said = client.post("/do/unit/rename", data={"unit": "Pikes", "new": "Spears"}).text
    assert "Unit rename Pikes Spears" in text(said)
    debit = {"faction": "Valdor", "amount": 5, "at": "1203-02-01"}
    for more in ({"dry_run": "yes"}, {}):
        said = text(client.post("/do/faction/debit", data=debit | more).text)
        assert ("Faction debit Valdor 5 was inserted" in said, "`" in said) == (True, False)


def test_an_upload_that_lacks_a_field_is_sent_to_its_box(client):
    table = {"file": ("roster.csv", b"name,men,skill\nBows,100,10\n")}
    said = text(client.post("/do/import", files=table, data={"dry_run": "yes"}).text)
    assert "The file does not give the faction. Fill that in above." in said
