"""Who a token is, and where it gets in."""

import re
from pathlib import Path

import pytest

from ledger.values import limits
from ledger.web.api import api
from ledger.web.places import route_modules
from tests.web.reading import crawl, found_in, send, text
from tests.web.serving import enter
from tests.web.table import Table
from tests.web.war import TODAY

FOR_SPECTATORS = {
    *("GET /", "GET /map", "GET /battles", "GET /battles/1", "GET /report", "GET /report/file"),
    *("GET /units/1", "GET /factions/1", "GET /armies/1", "GET /regions/1", "GET /characters/1"),
    *(
        "GET /loans/1",
        "GET /contracts/1",
        "GET /errata",
        "GET /language",
        "GET /rules",
        "GET /api/pulse",
        "GET /api/status",
    ),
    *(
        "GET /map/file",
        "GET /map/picture",
        "GET /api/milestones",
        "GET /api/units/1",
        "GET /api/battles/1",
        "GET /api/questions",
    ),
}
FOR_PLAYERS = FOR_SPECTATORS | {
    *("GET /orders", "POST /orders", "POST /orders/check", "GET /api/orders", "POST /api/orders"),
    *("GET /letters", "POST /letters", "POST /letters/read"),
    *("GET /api/letters", "POST /api/letters", "POST /api/letters/read"),
}


@pytest.fixture
def meeting(war, client):
    return Table(war, client)


def test_every_route_and_method_is_walked_with_each_kind_of_token(meeting, war):
    routes = [*api.routes, *(each for module in route_modules() for each in module.router.routes)]
    paths = {re.sub(r"{.*?}", "1", route.path) for route in routes} | {"/openapi.json", "/new"}
    methods = ("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
    revoked = meeting.player("Karsk")
    war("players revoke Karsk")
    visitors = (
        (meeting.holding(None), set()),
        (meeting.holding("wrong"), set()),
        (revoked, set()),
        (meeting.player("--public"), FOR_SPECTATORS),
        (meeting.player("Valdor"), FOR_PLAYERS),
    )
    entries = war("verify")["entries"]
    for visitor, allowed in visitors:
        asked = ((method, path) for method in methods for path in paths)
        let_in = {
            f"{method} {path}"
            for method, path in asked
            if visitor.request(method, path).status_code not in (403, 429)
        }
        assert let_in == allowed
    assert war("verify")["entries"] == entries


def test_a_link_sets_a_cookie_leaves_the_address_and_is_stored_nowhere(meeting, war):
    made = war("players invite Valdor")
    assert (made["link"], len(made["token"]) >= 43) == (f"/enter#token={made['token']}", True)
    browser = meeting.holding(None)
    assert enter(browser, made["link"]).json() == {"goto": "/"}
    assert [each["name"] for each in browser.get("/api/status").json()["factions"]] == ["Valdor"]
    war("export log.jsonl --format jsonl")
    for file in (Path("log.jsonl"), *war.path.parent.glob("war.db*")):
        assert made["token"].encode() not in file.read_bytes()


def test_a_link_that_was_given_out_with_its_token_in_the_path_keeps_working(meeting, war):
    browser = meeting.holding(None)
    landed = browser.get(f"/play/{war('players invite Valdor')['token']}")
    assert str(landed.url) == "http://127.0.0.1:8765/"
    assert browser.get("/api/status").json()["viewer"] == "Valdor"


@pytest.mark.parametrize("is_old", [False, True])
def test_a_gm_who_opens_a_players_link_sees_their_view_and_stays_the_gm(meeting, war, is_old):
    browser, made = meeting.holding(None), war("players invite Valdor")
    war("faction add Xanadu")
    enter(browser, "/enter#token=sesame")
    view = f"/play/{made['token']}" if is_old else enter(browser, made["link"]).json()["goto"]
    shown = browser.get(view).text
    assert ("Pikes" in shown, found_in(shown, ["Hidden Lancers", "Xanadu"])) == (True, [])
    assert "Xanadu" in browser.get("/log").text


def test_a_link_outlasts_a_rewind_and_ends_when_replaced_or_revoked(table, realms):
    first = table.player("Valdor")
    realms("undo")
    assert first.get("/").status_code == 200
    realms("redo")
    second = table.player("Valdor")
    assert (first.get("/").status_code, second.get("/").status_code) == (403, 200)
    assert [each["faction"] for each in realms("players list")["links"]] == ["Valdor"]
    send(table.client, table.client.get("/players").text, "revoke-1")
    assert second.get("/").status_code == 403
    assert "no link for Valdor" in realms.is_refused("players revoke Valdor")


def test_a_link_follows_its_faction_and_never_its_id(meeting, war):
    war("faction add Newcomer")
    player = meeting.player("Newcomer")

    def seen():
        war("players publish")
        return [each["name"] for each in player.get("/api/status").json()["factions"]]

    war("correct", war("verify")["entries"] - 2, "name=Latecomer")
    assert seen() == ["Latecomer"]
    war.play("undo \n undo \n faction add Usurper")
    assert seen() == []


def test_a_repeated_key_and_a_dry_run_give_no_token(war):
    assert war("players invite Valdor --dry-run")["token"] is None
    assert war("players list")["links"] == []
    assert war("players invite Valdor --key k")["token"]
    assert war("players invite Valdor --key k")["token"] is None


def test_nothing_that_a_player_can_reach_is_another_s_or_unpublished(meeting, war, ids):
    player, spectator = meeting.player("Valdor"), meeting.player("--public")
    before = {path: player.get(path).text for path in ("/api/pulse", "/api/status")}
    war.play("""
        unit raise Zyzzyva --faction Valdor --men 8484 --skill 10 --free --why Quixotic
        faction add Xanadu
        tag Yggdrasil
        advance --months 2
        battle record Waterloo --loss Zyzzyva=84 --loss Guard=10 --winner Valdor
        timeline fork Ultramarine
        timeline switch Ultramarine
    """)
    planted = (
        *("Zyzzyva", "8,484", "8484", "Quixotic", "Xanadu", "Yggdrasil", "Waterloo", "Ultramarine"),
        *("Hidden Lancers", "6,161", "6161", "Spymaster", "Shadow Host", "73,737,373", "Quillon"),
        "traitor",
    )
    head = war("verify")["entries"]
    tricks = (
        *(
            "as=",
            "as=Karsk",
            "as=2",
            "as=Xanad",
            "reader=2",
            "timeline=main",
            "timeline=Ultramarin",
        ),
        *("at=Yggdrasi", f"at={head}", "at=main", "at=main@1203-06-01", "at=1203-06-01"),
        *("day=9999999", "month=1203-06", "until=1203-06-01", "errata=Yggdrasi", "turn=1203"),
    )
    folders = ("units", "factions", "armies", "regions", "characters", "battles", "api/units")
    tried = [
        *(f"{path}?{trick}" for path in ("/", "/report", "/api/status") for trick in tricks),
        *(f"/{each}/{id}?why=men" for each in folders for id in range(1, max(ids.values()) + 5)),
    ]
    for visitor in (player, spectator):
        pages = crawl(visitor, "/", each_kind=1)
        assert {answer.status_code for answer in pages.values()} == {200}
        for address, answer in (pages | {each: visitor.get(each) for each in tried}).items():
            assert found_in(answer.text, planted) == [], address
    for sheet in ("move Shadow Hos: Vale", "repair Zyzzyv", "faction: Karsk\nrepair Hidden Lancer"):
        said = player.post("/api/orders", json={"text": sheet, "dry_run": True})
        assert (said.json()["ok"], found_in(said.text, planted)) == (False, [])
    assert {path: player.get(path).text for path in before} == before
    assert player.get("/api/status").json()["date"] == TODAY
    war("--timeline main players publish")
    assert "Zyzzyva" in player.get("/").text


def test_a_player_is_told_why_without_the_gm_s_reasons(meeting, ids):
    shown = text(meeting.player("Valdor").get(f"/units/{ids['Pikes']}?why=men").text)
    assert "men 500 → 400" in shown
    assert "traitor" not in shown


def test_errata_come_with_the_publication_and_only_to_those_concerned(meeting, war):
    valdor, morvane = meeting.player("Valdor"), meeting.player("Morvane")
    war("correct 2 income=1000001")
    assert "Errata" not in valdor.get("/").text
    war("players publish")
    assert "Errata" in valdor.get("/").text
    assert "10,520,003" in valdor.get("/errata").text
    assert "Errata" not in morvane.get("/").text


def test_a_schedule_can_publish_each_tick(meeting, war):
    player = meeting.player("Valdor")
    war("schedule add daily --every 1000w --since 2000-01-01T00:00 --days 1 --publish")
    war("schedule run --once --keep-backups 0")
    assert player.get("/api/status").json()["date"] == "1203-04-02"


def test_a_token_s_rate_and_size_are_limited(meeting):
    noisy, quiet = meeting.player("Valdor"), meeting.player("Karsk")
    large = noisy.post("/api/orders", json={"text": "x" * limits.PLAYER_BODY_BYTES})
    assert (large.status_code, "128 KB" in large.text) == (413, True)
    asked = {"text": "", "dry_run": True}
    writes = [noisy.post("/api/orders", json=asked) for _ in range(61)]
    assert [each.status_code for each in writes] == [200] * 60 + [429]
    assert writes[-1].headers["retry-after"] == "60"
    assert quiet.post("/api/orders", json=asked).status_code == 200
