"""An offer in a sent sheet shows at once to the side that it is made to, and to nobody else."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.gm import GM
from tests.web.looking import flaws
from tests.web.reading import text
from tests.web.serving import as_a_player

OFFER = "make peace: Karsk, tribute {} for 2 turns from Valdor"
ACCEPTED = "accept peace: Valdor, tribute {} for 2 turns from Valdor"


def sends(player, sheet):
    return player.post("/api/orders", json={"text": sheet})


def orders_of(gm, faction):
    return next(it["orders"] for it in gm("turn status")["sheets"] if it["faction"] == faction)


@pytest.fixture
def foes(table, realms):
    realms.tries("state war Valdor Karsk")
    return table.player("Valdor"), table.player("Karsk")


def test_an_offer_shows_unpublished_and_an_undo_keeps_what_was_accepted(table, realms, foes):
    (valdor, karsk), ilmar = foes, table.player("Ilmar")
    realms("faction credit Ilmar 5")
    unknowing = ilmar.get("/api/orders").json()
    assert sends(karsk, "accept peace: Valdor").status_code == 400
    sends(valdor, OFFER.format(900))
    assert "Valdor pays a tribute of 900 a turn, for 2 turns." in text(karsk.get("/orders").text)
    assert ilmar.get("/api/orders").json() == unknowing
    assert sends(karsk, "accept peace: Valdor").status_code == 200
    assert valdor.get("/api/orders").json()["offers"] == []
    sends(valdor, OFFER.format(1))
    realms("undo")
    assert orders_of(realms, "Karsk") == [ACCEPTED.format(900)]
    realms("orders withdraw Valdor")
    assert karsk.get("/api/orders").json()["offers"] == []


def test_an_offer_that_changed_behind_the_page_is_not_taken_up(foes):
    valdor, karsk = foes
    sends(valdor, OFFER.format(1))
    form = {"sheet": "accept peace: Valdor", "act": "sent", "turn": 1203}
    answer = karsk.post("/orders", data=form | {"offer": ["", ACCEPTED.format(900)]})
    assert (answer.status_code, karsk.get("/api/orders").json()["sent"]) == (409, None)
    assert karsk.post("/orders", data=form | {"offer": ["", ACCEPTED.format(1)]}).status_code == 200


def test_the_buttons_write_one_answer_into_the_sheet(open_room, four_realms, tmp_path):
    gm = GM(shutil.copyfile(four_realms, tmp_path / "realms.db"))
    gm.tries("state war Valdor Karsk")
    link, page = gm("players invite Karsk")["link"], open_room(gm)
    as_a_player(page, page.url.removesuffix("/") + link)
    page.clock.install()
    page.get_by_role("link", name="Orders", exact=True).click()
    page.locator("#sheet-1").fill("defend The Horde")
    Path("offer.txt").write_text(OFFER.format(900), encoding="utf-8")
    gm("orders submit offer.txt --faction Valdor")
    page.clock.fast_forward(8000)
    for answer in ("Decline", "Accept"):
        page.get_by_role("button", name=answer).click()
        expect(page.get_by_role("button", name=answer)).to_have_attribute("aria-pressed", "true")
    assert flaws(page) == []
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#state")).to_contain_text("Your sheet is in")
    assert orders_of(gm, "Karsk") == ["defend The Horde", ACCEPTED.format(900)]


def test_the_buttons_the_forms_and_the_map_write_in_the_players_language(
    open_room, four_realms, tmp_path
):
    gm = GM(shutil.copyfile(four_realms, tmp_path / "realms.db"))
    gm.tries("state war Valdor Karsk")
    Path("offer.txt").write_text(OFFER.format(7500), encoding="utf-8")
    gm("orders submit offer.txt --faction Valdor")
    link, page = gm("players invite Karsk --language pt")["link"], open_room(gm)
    home = page.url.removesuffix("/")
    as_a_player(page, home + link)
    page.goto(f"{home}/orders")
    sheet = page.locator("#sheet-1")
    sheet.fill("decline peace: Valdor")
    page.locator('[data-answers="accept"]').click()
    page.locator('[data-army][data-name="The Horde"]').dispatch_event("click")
    region = page.locator('#atlas [id^="at"][data-name="High Pass"]').get_attribute("id")[2:]
    page.locator(f'#atlas [data-region="{region}"]').first.dispatch_event("click")
    expect(page.locator(".lines")).to_contain_text("mover The Horde: High Pass")
    page.locator('[data-start^="tática"] button').click()
    assert [line.split(":")[0].split()[0] for line in sheet.input_value().splitlines()] == [
        "aceitar",
        "mover",
        "tática",
    ]
    assert "tributo 7.500 por" in sheet.input_value()
    state = page.locator("#state").inner_text()
    page.locator('button[value="sent"]').click()
    expect(page.locator("#state")).not_to_have_text(state, use_inner_text=True)
    accepted, march, tactic = orders_of(gm, "Karsk")
    assert (accepted, march) == (ACCEPTED.format(7500), "move The Horde: High Pass")
    assert tactic.endswith(": balanced")
