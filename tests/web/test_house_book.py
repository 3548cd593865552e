"""The house book's editor, with script and without, and what a player sees of the book."""

import re
import tomllib
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.house.books import CAMP, WORKED, rule
from tests.house.conftest import company  # noqa: F401
from tests.web.looking import flaws
from tests.web.reading import found_in, part, rows, send, text
from tests.web.table import Table


@pytest.fixture
def gm(company):  # noqa: F811
    return company


def in_the_editor(answer):
    return unescape(re.search(r'id="book-box"[^>]*>\n(.*?)</textarea>', answer.text, re.DOTALL)[1])


def press(client, book, **typed):
    return send(client, client.get("/rules").text, "book-editor", book=book, **typed)


def test_with_no_script_the_short_forms_write_a_book_and_keep_its_comments(room, gm):
    client, book = room(gm), "# Ours,   as typed."
    parts = {
        "field": {"field.name": "Spare horses", "field.of": "unit", "field.start": "1.5"},
        "table": {
            "table.name": "Bad luck",
            "table.dice": "1d6",
            "row.on": ["1-5", "6", ""],
            "row.say": ["", 'A "bad" day', ""],
            "row.do": ["", "men -= 1", ""],
        },
        "rule": {
            "rule.name": "Luck",
            "rule.every": "month",
            "rule.for": "unit",
            "rule.do": "roll Bad luck; spare_horses += if(name = 'A;B', 0, 1)",
        },
    }
    for kind, typed in parts.items():
        book = in_the_editor(answer := press(client, book, add=kind, **typed))
    bad_day = {"on": "6", "say": 'A "bad" day', "do": ["men -= 1"]}
    effects = ["roll Bad luck", "spare_horses += if(name = 'A;B', 0, 1)"]
    assert book.startswith("# Ours,   as typed.\n")
    assert tomllib.loads(book) == {
        "fields": {"unit": {"spare_horses": {"start": 1.5}}},
        "tables": {"Bad luck": {"dice": "1d6", "rows": [{"on": "1-5"}, bad_day]}},
        "rules": [{"name": "Luck", "every": "month", "for": "unit", "do": effects}],
    }
    # Two units, for twelve months.
    assert rows(answer.text, "expected") == [
        ["Luck", "spare_horses of 2 things", "+24", "24", "1203-12-01"]
    ]
    assert gm.events("BookImported") == []
    press(client, book.replace("\n", "\r\n"))
    assert gm.reads("rule export") == book


@pytest.mark.parametrize(
    ("more", "typed", "cause"),
    [
        ("\nfoo = 1", {}, 'There is no key "foo"'),
        ("", {"if_head": "2"}, "changed meanwhile"),
        ("", {"example": "company"}, "take the place of what you have typed"),
        ("", {"add": "rule", "rule.do": "men -= 1"}, "Give it a name"),
        ("", {"add": "field", "field.name": "supplies", "field.of": "unit"}, "that name already"),
        ("", {"add": "field", "field.name": "x", "field.start": "1,5"}, "no plain number"),
        ("#" * 200_000, {}, "at most 200,000 characters"),
    ],
    ids=["fault", "stale", "example", "nameless", "twice", "comma", "long"],
)
def test_a_refusal_keeps_what_was_typed(room, gm, more, typed, cause):
    answer = press(room(gm), WORKED + more, **typed)
    assert (answer.status_code, in_the_editor(answer)) == (400, WORKED + more)
    assert cause in text(answer.text)
    assert gm.events("BookImported") == []


def test_an_earlier_day_shows_its_book_and_it_can_be_downloaded(room, gm):
    gm.imports(WORKED)
    gm("advance --months 1")
    gm.imports("# Another")
    client = room(gm)
    past = client.get("/rules?at=1203-11-05").text
    assert ("Rations" in past, "Save the book" in past) == (True, False)
    assert client.get("/rules/file?at=1203-11-05").text == WORKED


def test_a_player_sees_only_the_rules_that_are_for_everyone(room, gm):
    table = Table(gm, room(gm))
    player = table.player("Valdor")
    without = text(player.get("/rules").text)
    gm.imports(WORKED)
    gm("players publish")
    assert text(player.get("/rules").text) == without
    gm.imports(WORKED + rule("men += 1", name="<i>Volunteers", seen_by="everyone"))
    assert "Volunteers" not in player.get("/rules").text
    gm("players publish")
    shown = player.get("/rules").text
    assert "<i>Volunteers Every month, for each unit Do men += 1" in text(part(shown, "open-rules"))
    assert found_in(shown, ("Winter", "Rations", "Our own rules")) == []
    assert 'href="/rules"' in player.get("/").text
    refused = player.get("/rules/file"), player.post("/rules", data={"book": "", "dry_run": "yes"})
    assert [each.status_code for each in refused] == [403, 403]
    assert table.client.post("/rules?as=public", data={"dry_run": "yes"}).status_code == 400


def test_a_book_is_written_tried_and_saved_in_the_browser(open_room, gm):
    page = open_room(gm, "/rules")
    box, reading = page.get_by_label("The house book"), page.locator("#book-reading")
    page.get_by_role("button", name="Company").click()
    expect(reading).to_contain_text("Market")
    box.fill(WORKED.replace("supplies = 0", "suplies = 0"))
    expect(reading).to_contain_text('Did you mean "supplies"?')
    expect(page.locator(".gutter i")).to_have_count(1)
    expect(page.locator("#names-unit .own")).to_have_text("supplies")
    page.get_by_role("button", name="Line 23").click()
    page.keyboard.type('when = "supplies = 0"')
    expect(reading).to_contain_text("No fault")
    page.get_by_text("Add a rule", exact=True).click()
    page.get_by_label("Name of the rule").fill("Levy")
    page.get_by_label("Do", exact=True).fill("men += 5")
    page.keyboard.press("Enter")
    expect(reading).to_contain_text("Levy")
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    assert flaws(page) == []
    page.get_by_role("button", name="Save the book").click()
    expect(page.locator("main > .notice")).to_contain_text("with 2 fields and 4 rules")
    assert gm.reads("rule export").startswith(WORKED)


def test_a_book_is_mended_in_its_entry_and_used_by_hand(open_room, gm):
    gm.imports(WORKED + CAMP)
    gm("advance --months 1")
    page = open_room(gm, "/rules")
    page.get_by_role("link", name="mend it from that day on").click()
    page.get_by_role("textbox", name="Book").fill(WORKED.replace("2%", "1% +"))
    page.get_by_role("button", name="Correct it").click()
    expect(page.locator("#correct")).to_contain_text('Line 32: "1% +" ends too soon.')
    page.get_by_role("textbox", name="Book").fill((WORKED + CAMP).replace("2%", "1%"))
    page.get_by_role("button", name="Correct it").click()
    expect(page.locator("main > .notice")).to_contain_text("Corrected.")
    gm.has("Pikes", men=396)
    page.goto(page.url.partition("/log")[0] + "/rules")
    page.get_by_role("link", name="Roll on a table").click()
    page.locator("[name=table]").fill("Camp")
    page.locator("[name=on]").select_option("Pikes")
    page.get_by_role("button", name="Do it").click()
    expect(page.locator("main > .notice")).to_contain_text("Camp, for Pikes")
