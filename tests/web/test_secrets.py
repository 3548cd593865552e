"""View-as shows nothing that docs/gm/reports.md keeps for the GM or for another faction."""

import re

import pytest

from tests.web.reading import found_in
from tests.web.war import HEAD

# Karsk's treasury is 73,737,373 less round bills, so it always ends in 373.
KARSKS = ("Hidden Lancers", "Shadow Host", "Spymaster", "6161", "6,161", "4141", ",373", "373,")
THE_GMS = ("traitor", "Quillon", "doomsday", "loaded die")


@pytest.fixture
def client(room, war):
    war.play("""
        timeline fork doomsday
        rule set siege-cordon 0
        dice set siege/1203/keep 1 --why "a loaded die"
    """)
    return room(war)


def paths_of(ids):
    things = [f"/units/{ids[name]}" for name in ("Pikes", "Guard", "Hidden Lancers")]
    things += (f"/battles/{ids[name]}" for name in ("The Ford", "The Meadow"))
    routes = [f"/api{path}" for path in ("/status", "/milestones", "/timelines", "/diff", *things)]
    return ["/", "/map", "/battles", "/report", "/log", "/entries/13", "/timelines", "/do/battle/record", *things, *routes]  # fmt: skip


def everything(client, paths, **query):
    query |= {"why": "men", "a": "main", "b": "1", "turn": 1203, "step": 4}
    return {path: client.get(path, params=query).text for path in paths}


def test_the_gm_is_shown_the_planted_secrets(client, ids):
    shown = "".join(everything(client, paths_of(ids)).values())
    assert [secret for secret in KARSKS + THE_GMS if secret not in shown] == []


@pytest.mark.parametrize("viewer", ["public", "Valdor", "Morvane", "Karsk"])
def test_no_page_or_route_gives_a_secret_away(client, ids, viewer):
    secrets = THE_GMS if viewer == "Karsk" else THE_GMS + KARSKS
    for at in ("1203-01-01", "1203-02-10", "1203-03-05", "1203-03-25", ""):
        for path, shown in everything(client, paths_of(ids), at=at, **{"as": viewer}).items():
            assert found_in(shown, secrets) == [], (path, at)


def test_no_day_of_the_slider_gives_a_secret_away(client):
    span = client.get("/api/milestones").json()
    for day in range(span["first_day"], span["last_day"] + 1):
        shown = client.get("/", params={"as": "Valdor", "day": day}).raise_for_status().text
        assert found_in(shown, THE_GMS + KARSKS) == [], day


def test_an_enemy_is_shown_as_last_seen(client, war, ids):
    war("unit recruit Guard --men 1000")
    met = client.get(f"/api/units/{ids['Guard']}?as=Valdor").json()
    assert (met["sheet"], met["history"]) == (None, [])
    assert (met["met"]["men"], met["met"]["seen_on"]) == (360, "1203-02-10")


def test_an_open_battle_is_known_only_to_its_sides(client, war):
    war("battle begin Ambuscade --attacker Pikes --defender Guard")
    with war.open() as campaign:
        battle = campaign.battles()[0].id
    paths = ("/", "/battles", f"/battles/{battle}", f"/api/battles/{battle}")
    for viewer, knows in (("Karsk", True), ("Morvane", False), ("public", False)):
        for path, shown in everything(client, paths, **{"as": viewer}).items():
            assert ("Ambuscade" in shown) == knows, (viewer, path)


def test_the_news_of_a_form_is_only_the_gms(client):
    fields = {"unit": "Hidden Lancers", "men": 10}
    assert "Hidden Lancers recruited" in client.post("/do/unit/recruit", data=fields).text
    assert "Hidden Lancers" not in client.get(f"/?done={HEAD + 3}&as=Valdor").text


def test_every_link_keeps_the_viewer(client, ids):
    for path in ("/", "/map", "/battles", "/report", f"/units/{ids['Pikes']}", "/log"):
        html = client.get(path, params={"as": "Valdor", "at": "1203-03-25"}).text
        links = re.findall(r'<a [^>]*href="(/[^"]*)"', html)
        assert links
        assert [each for each in links if "as=Valdor" not in each] == [], path
