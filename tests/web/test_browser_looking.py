"""In Chromium: moving through time, and through a battle."""

import re

from playwright.sync_api import expect

from tests.web.war import TODAY


def men_of(page, unit):
    return page.locator("#roster tr", has_text=unit).locator("td").nth(3)


def date_shown(page):
    return page.locator("#today output")


def test_the_token_leaves_the_address_bar_and_the_page_still_reloads(page, shared_server):
    expect(page).to_have_url(f"{shared_server.root}/")
    page.reload()
    expect(men_of(page, "Pikes")).to_have_text("450")


def test_dragging_the_slider_shows_that_day_at_its_own_address(page):
    box = page.locator("#slider").bounding_box()
    left, width, middle = box["x"], box["width"], box["y"] + box["height"] / 2
    page.mouse.move(left + width - 8, middle)
    page.mouse.down()
    # February is the middle third of the campaign, and January the first.
    page.mouse.move(left + width / 2, middle, steps=5)
    expect(men_of(page, "Rabble")).to_have_text("80")
    page.mouse.move(left + width / 6, middle, steps=5)
    page.mouse.up()
    expect(men_of(page, "Rabble")).to_have_text("100")
    expect(page).to_have_url(re.compile(r"\?at=1203-01-\d\d$"))
    page.reload()
    expect(men_of(page, "Pikes")).to_have_text("500")
    page.get_by_text("Back to today").click()
    expect(men_of(page, "Rabble")).to_have_text("52")


def test_the_keyboard_moves_the_slider_and_leaps_between_marks(page):
    page.locator("#slider").focus()
    for key, date in (("ArrowLeft", "1203-03-31"), ("End", TODAY), ("Home", "1203-01-01")):
        page.keyboard.press(key)
        expect(date_shown(page)).to_have_text(date)
    expect(page.locator("#slider")).to_have_attribute("aria-valuetext", "1203-01-01")
    page.keyboard.press("Shift+Tab")
    for date in ("1203-02-01", "1203-02-10"):
        expect(page.locator("#later")).to_be_focused()
        page.keyboard.press("Enter")
        expect(date_shown(page)).to_have_text(date)
    expect(men_of(page, "Pikes")).to_have_text("400")


def test_play_runs_to_today_and_keeps_the_focus(page, shared_server):
    page.goto(f"{shared_server.root}/?at=1203-03-28")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("link", name="Pikes").focus()
    expect(date_shown(page)).to_have_text(TODAY)
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.get_by_role("link", name="Pikes")).to_be_focused()


def test_play_starts_over_from_today_and_pauses(page):
    page.locator("#play").click()
    expect(men_of(page, "Rabble")).to_have_text("100")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_a_unit_opens_and_a_number_tells_why(page):
    page.get_by_role("link", name="Rabble").click()
    expect(page.locator("figure svg")).to_have_count(4)
    page.locator("#why-men").click()
    steps = page.locator("#reason li b")
    expect(steps).to_contain_text(["64 → 52", "80 → 64", "100 → 80", "0 → 100"])
    page.locator("#slider").press("ArrowLeft")
    expect(steps).to_have_count(3)


def test_view_as_keeps_the_day_and_the_keyboard(page, shared_server):
    page.goto(f"{shared_server.root}/?at=1203-02-01")
    page.locator("#viewer").select_option(label="Morvane")
    expect(page.locator("#roster td:first-child a")).to_have_text(["Rabble"])
    expect(men_of(page, "Rabble")).to_have_text("80")
    expect(page.locator("#viewer")).to_be_focused()
    page.locator("#slider").press("End")
    expect(men_of(page, "Rabble")).to_have_text("52")
    expect(page.locator("#roster td:first-child a")).to_have_text(["Rabble"])


def test_a_hex_battle_is_stepped_from_its_map_to_its_losses(page, shared_server, fought):
    page.get_by_role("link", name="Battles").click()
    page.get_by_role("link", name="The Meadow").click()
    expect(page.locator(".hexes use")).to_have_count(6 * 3)
    expect(page.locator(".hexes use.forest")).to_have_text("C1 forest")
    raiders = page.locator("#field tr", has_text="Raiders").locator("td")
    expect(raiders).to_have_text(["1", "Raiders", "200", "0", "A2"])
    page.locator("#step").press("ArrowRight")
    expect(page.locator("#step-count")).to_contain_text("Step 2 of")
    page.locator("#play-battle").click()
    expect(page.locator("#step-count")).not_to_contain_text("Step 2 of")
    page.locator("#step").press("End")
    expect(page.locator("#step-count")).to_have_text(re.compile(r"Step (\d+) of \1$"))
    left = fought.unit("Raiders", "--at", "1203-03-20")["men"]
    expect(raiders.nth(2)).to_have_text(str(left))


def test_a_pushed_table_stays_put_while_time_moves(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator("#units .scrolls").evaluate("pane => pane.scrollLeft = 60")
    page.locator("#slider").press("Home")
    expect(men_of(page, "Rabble")).to_have_text("100")
    expect(page.locator("#units .scrolls")).to_have_js_property("scrollLeft", 60)


def test_view_as_keeps_what_is_being_read_and_leaves_a_page_of_the_gm_s(page, shared_server):
    for path, title in (("/report?month=1203-02", "February 1203"), ("/log", "Overview")):
        page.goto(shared_server.root + path)
        page.locator("#viewer").select_option(label="Karsk")
        expect(page).to_have_url(re.compile("as=2"))
        expect(page.locator("h1").first).to_contain_text(title)
