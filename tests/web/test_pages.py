"""What each page shows."""

import re

import pytest

from tests.table.pages import Page
from tests.web.reading import link, part, rows, text
from tests.web.war import HEAD, TODAY, VIEWERS, entry_of

GM_PAGES = ("/log", "/entries/2", "/timelines", "/do/battle/record")


@pytest.mark.parametrize("viewer", VIEWERS)
def test_every_page_is_shown_or_kept_for_the_gm(client, ids, viewer):
    battles = (f"/battles/{ids[name]}" for name in ("The Ford", "The Meadow"))
    for path in ("/", "/map", "/battles", "/report", f"/units/{ids['Pikes']}", *battles, *GM_PAGES):
        for at, date in (("", TODAY), ("1203-02-15", "1203-02-15"), ("1", "1203-01-01")):
            answer = client.get(path, params={"as": viewer, "at": at})
            if viewer and path in GM_PAGES:
                assert (answer.status_code, "Only the GM" in answer.text) == (400, True)
            else:
                assert f"<output>{date}</output>" in answer.text, (path, at)
                assert ('method="post"' in answer.text) == (not viewer)


def test_the_overview_has_treasuries_forecasts_and_warnings(client):
    shown = text(client.get("/?at=1203-01-15").text)
    # Twelve paydays of 1,000,000 less 900,000.
    assert "Valdor 10,000,000 coins Fit men 800 By 1204-01-15 11,200,000" in shown
    assert "11,200,000 Each month Income 1,000,000 Upkeep 900,000" in shown
    assert "Morvane is 100,000 short for the next payday." in shown
    assert "Runs out on 1203-02-01" in shown
    assert "Valdor is besieging Keep." in client.get("/").text


def test_the_map_shows_owners_armies_and_sieges_as_of_the_day(client):
    before, after = (client.get("/map", params={"at": at}).text for at in ("1203-03-04", ""))
    assert rows(after, "regions") == [
        ["Vale", "Valdor", "-", "0", "0", "Keep"],
        ["Keep", "Karsk", "level 1, besieged by Valdor", "0", "0", "Vale, Farhold"],
        ["Farhold", "Karsk", "-", "4,141", "0", "Keep"],
    ]
    assert "<title>Host of Valdor: 100 men</title>" in after
    assert "<title>Keep: Karsk</title>" in before
    assert "besieged" not in before


def test_the_overview_warns_of_a_shortfall_later_in_the_year(client):
    # Karsk has 53.6 million and no income, and its units cost 6.7 million a month: eight paydays.
    warning = re.compile(r"Karsk is [0-9,]+ short for the payday of 1204-01-01")
    shown = {who: text(client.get("/", params={"as": who}).text) for who in ("", "Karsk", "Valdor")}
    assert [who for who in shown if warning.search(shown[who])] == ["", "Karsk"]


def test_the_map_shows_an_enemy_where_and_when_it_was_last_seen(client, war):
    war.play("""
        army form Scouts --faction Valdor --region Farhold --unit Raiders
        army move Scouts Vale
        army move Host Vale
        advance --days 9
    """)
    html = client.get("/map?as=Valdor").text
    assert "<title>Troops of Karsk: 6,161 men, last seen on 1203-04-01</title>" in html
    assert rows(html, "seen") == [["Karsk", "6,161", "Farhold", "1203-04-01"]]
    war.play('army move "Shadow Host" Vale \n army move "Shadow Host" Keep')
    html = client.get("/map?as=Valdor").text
    assert rows(html, "seen") == [["Karsk", "6,161", "gone from Vale", "1203-04-10"]]
    assert html.count("6,161 men") == html.count("6,161 men, last seen on 1203-04-10") == 1


def test_the_slider_marks_battles_sieges_and_missed_paydays(client):
    marks = re.findall(r'aria-label="([^"]+)"', part(client.get("/").text, "marks"))
    assert marks == [
        "missed payday, 1203-02-01",
        "battle, 1203-02-10",
        "missed payday, 1203-03-01",
        "siege, 1203-03-05",
        "battle, 1203-03-20",
        "missed payday, 1203-04-01",
    ]


def test_two_timelines_stand_side_by_side(client, war):
    war("timeline fork peace --at 1203-02-09")
    html = client.get("/timelines").text
    assert ["Pikes", "men", "450", "500", "+50"] in rows(html, "differences")
    assert "No unit, treasury or region differs" in client.get("/timelines?at=1203-02-05").text
    assert "<output>1203-02-09</output>" in client.get(link(html, "peace")).text


def test_the_log_leads_to_an_entry_and_its_events(client):
    html = client.get("/log").text
    assert [row[0] for row in rows(html, "log")] == [str(n) for n in range(HEAD, 0, -1)]
    shown = text(client.get(f"/entries/{entry_of('battle record')}").text)
    assert "by Quillon: a traitor's doing" in shown
    assert "50 dead, 50 wounded" in shown


def test_what_is_yet_to_come_keeps_the_slider(client, war, ids):
    war("advance --years 1")
    for path in (f"/units/{ids['Pikes']}?", f"/battles/{ids['The Ford']}?"):
        answer = client.get(f"{path}at=2")
        assert answer.status_code == 200
        assert "<title>Not yet" in answer.text
        assert 'id="slider"' in answer.text
    assert "<h1>No report" in client.get("/report?turn=1204&at=2").text


def test_a_wrong_address_gets_its_cause(client):
    for path, status, cause in (
        ("/?at=1299-01-01", 400, "has not come yet"),
        ("/?as=Valdro", 404, 'Did you mean "Valdor"?'),
        ("/?timeline=nowhere", 404, "no timeline"),
        ("/?sort=luck", 400, "sort"),
        (f"/entries/{10**30}", 404, "no entry"),
        ("/nowhere", 404, "nothing at this address"),
    ):
        answer = client.get(path)
        assert (answer.status_code, cause in text(answer.text)) == (status, True), path


def test_an_empty_campaign_says_how_to_begin(room, gm):
    client = room(gm)
    assert "/do/faction/add" in client.get("/").text
    assert "/do/region/add" in client.get("/map").text
    for path in ("/battles", "/report", "/log", "/timelines", "/do/battle/record"):
        assert client.get(path).status_code == 200


def test_markup_in_any_name_or_note_stays_text(room, gm):
    gm.play("""
        faction add <x-f> --treasury 1000000
        faction add Karsk
        region add <x-r> --owner <x-f> --city 1
        character add <x-c> --faction <x-f>
        unit raise <x-u> --faction <x-f> --men 100 --skill 10 --why <x-w>
        unit raise Guard --faction Karsk --men 100 --skill 10
        army form <x-a> --faction <x-f> --region <x-r> --unit <x-u> --commander <x-c>
        battle fight <x-b> --attacker <x-u> --defender Guard
        tag <x-t>
        timeline fork <x-l>
        advance --months 1
    """)
    client, unit = room(gm), gm.unit("<x-u>")["id"]
    battle = link(client.get("/battles").text, "&lt;x-b&gt;")
    paths = (
        "/",
        "/map",
        "/report?turn=1203",
        "/log",
        "/entries/6",
        "/timelines",
        "/do/battle/record",
    )
    for path in (*paths, battle, f"/units/{unit}?why=men", "/?as=<x-q>", '/?find="><x-q>'):
        html = client.get(path).text
        assert "&lt;x-" in html, path
        assert "<x-" not in html, path


def test_the_unit_whose_turn_it_is_is_filled_in_whatever_its_name(client, war):
    war.play("""
        unit raise "Do or Die" --faction Valdor --men 100 --skill 12 --type cavalry --free
        battle begin Dusk --attacker "Do or Die" --defender Guard
        gurps turn --roll "Do or Die=6,6" --roll Guard=1,1
    """)
    battle = war("battle show Dusk")
    assert battle["situation"]["to_act"] == "Do or Die"
    form = Page(client.get(f"/battles/{battle['id']}").text).form("gurps-hold")
    assert form.box("unit").value == "Do or Die"
