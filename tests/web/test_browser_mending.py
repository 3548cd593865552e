"""Changing a published past in the browser: two ways, each with its preview, and an honest notice."""

import pytest
from playwright.sync_api import expect

from tests.corrections.conftest import LEVY, ford, winner  # noqa: F401
from tests.web.looking import flaws

FLIP = "Ford was fought, and Valdor won. Now: Ford was fought, and Karsk won."


@pytest.mark.parametrize(("button", "victor"), [("Keep the outcomes", "Valdor"), ("Refight", "Karsk")])  # fmt: skip
def test_a_correction_asks_which_way_and_shows_both(open_room, ford, button, victor):  # noqa: F811
    ford("players publish")
    page = open_room(ford, f"/entries/{LEVY}")
    page.get_by_label("Men").first.fill("5000")
    page.get_by_role("button", name="Correct it").click()
    expect(page.locator("#refight")).to_contain_text(FLIP)
    expect(page.locator("#keep_outcomes")).to_contain_text("The outcomes of 1 entry are kept.")
    assert (winner(ford), flaws(page)) == ("Valdor", [])
    page.get_by_role("button", name=button).click()
    expect(page.locator("main > .notice")).to_contain_text("Corrected.")
    assert (winner(ford), FLIP in page.inner_text("main")) == (victor, victor == "Karsk")


def test_a_merge_has_its_preview_and_its_notice_names_what_was_dropped(open_room, ford):  # noqa: F811
    ford.play(f"""
        timeline fork b
        --timeline b correct {LEVY} men=5000
        unit split Pikes --men 450 --name Watch
    """)
    page = open_room(ford, "/timelines")
    page.get_by_label("Drop what is no longer possible").check()
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#refight")).to_contain_text(FLIP)
    page.get_by_role("button", name="Merge it").click()
    notice = page.locator("main > .notice")
    expect(notice).to_contain_text(FLIP)
    expect(notice).to_contain_text("Dropped, as no longer possible")
