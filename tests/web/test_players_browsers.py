"""A player's pages hold in WebKit too, pass the accessibility check, and need no mouse."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.gm import GM
from tests.web.looking import flaws
from tests.web.serving import as_a_player, open_link, serving_here
from tests.web.test_player_sheets import MARCH
from tests.web.webkit import NO_WEBKIT, has_webkit, webkit

PAGES = ("/", "/map", "/orders", "/letters", "/report?turn=1203", "/battles", "/errata", "/rules")


@pytest.fixture
def played(four_realms, tmp_path):
    """A turn on, with a letter and an erratum for Karsk, whose link is its `link`."""
    gm = GM(shutil.copyfile(four_realms, tmp_path / "played.db"))
    gm.link = gm("players invite Karsk")["link"]
    entry = gm("faction credit Karsk 5")["entry"]
    gm.play("advance --years 1 \n players publish \n letter send Karsk Hail.")
    gm.play(f"correct {entry} amount=6 --keep-outcomes \n players publish")
    return gm


def test_no_page_of_a_turn_has_a_serious_flaw_for_the_gm_or_a_player(visit, played):
    with played.open() as campaign:
        seat = campaign.seat_of(played.link.partition("=")[2])
        campaign.keep_sheet(seat, "special: rob the mint", "sent")
        campaign.send_letter_from(seat, "GM", "May I?")
        own = [f"/factions/{campaign.faction('Karsk').id}"]
        own += [f"/armies/{campaign.army('The Horde').id}"]
        own += [f"/regions/{campaign.region('Ford').id}"]
        own += [f"/units/{next(it.id for it in campaign.status().units if it.faction == 'Karsk')}"]
    played("faction credit Karsk 1")
    with serving_here(played.location) as server, visit(server) as page:
        page.set_viewport_size({"width": 390, "height": 800})

        def check(*paths):
            for path in paths:
                assert page.goto(server.root + path).ok, path
                assert flaws(page) == [], path

        check("/", "/turn", "/letters", "/start")
        as_a_player(page, server.root + played.link)
        check(*PAGES, *own)


def test_a_sheet_is_sent_by_keyboard_alone(browser, played):
    with serving_here(played.location) as server, browser.new_page() as page:

        def tab_to(control):
            for _ in range(80):
                page.keyboard.press("Tab")
                if control.evaluate("it => it === document.activeElement"):
                    return
            pytest.fail(f"Tab never reaches {control}")

        open_link(page, server.root + played.link)
        tab_to(page.get_by_role("link", name="Write your orders"))
        page.keyboard.press("Enter")
        page.wait_for_url("**/orders")
        tab_to(page.locator("#sheet-1"))
        page.keyboard.type(MARCH)
        expect(page.locator(".tally")).to_contain_text("0.5 of")
        tab_to(page.get_by_role("button", name="Send", exact=True))
        page.keyboard.press("Enter")
        expect(page.locator("#state")).to_contain_text("Your sheet is in")
    assert played("turn status")["sheets"][0]["orders"] == [MARCH]


def test_a_player_reads_writes_and_sends_in_webkit(request, played, tmp_path):
    if not has_webkit():
        (pytest.fail if request.config.getoption("--require-browser") else pytest.skip)(NO_WEBKIT)
    with serving_here(played.location) as server, webkit(tmp_path) as browser:
        browser.resize(390, 800)
        browser.goto(server.root + played.link)
        browser.shows("#latest", "News of the turn of 1203")
        for path in PAGES:
            browser.goto(server.root + path)
            browser.shows(".who", "Karsk")
            assert browser.run("return document.documentElement.scrollWidth <= innerWidth"), path
        browser.goto(f"{server.root}/orders")
        browser.type("#sheet-1", MARCH)
        browser.shows(".tally", "0.5 of")
        # The map's script draws the march that was typed.
        assert browser.run("return document.querySelector('#plans').childElementCount")
        browser.click("[value=sent]")
        browser.shows("#state", "Your sheet is in")
        browser.goto(f"{server.root}/letters?reply={played('letter list')['letters'][0]['number']}")
        browser.type("[name=text]", "Well met.")
        browser.click("#letter .main")
        browser.shows(".letter", "Well met.")
    assert played("turn status")["sheets"][0]["orders"] == [MARCH]
