"""In Chromium: the map is moved, clicked, written on and imported."""

import pytest
from playwright.sync_api import expect

from tests.files.azgaar import saved
from tests.gm import GM
from tests.web.serving import as_a_player


def view_of(page):
    return [float(each) for each in page.locator("#atlas svg").get_attribute("viewBox").split()]


def spot_of(page, region):
    """A little above its name, where no army stands."""
    page.locator("#atlas").scroll_into_view_if_needed()
    box = page.locator(f".tag[data-name='{region}'] text").first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 2


def test_it_zooms_and_pans_by_mouse_and_touch_and_keeps_its_place_as_the_date_moves(open_room, war):
    page = open_room(war, "/map")
    box = page.locator("#atlas").bounding_box()
    assert box["y"] + box["height"] <= page.viewport_size["height"]
    whole, (x, y) = view_of(page), spot_of(page, "Keep")
    page.mouse.move(x, y)
    page.mouse.wheel(0, -400)
    page.wait_for_function(
        "width => document.querySelector('#atlas svg').viewBox.baseVal.width < width",
        arg=whole[2] / 2,
    )
    zoomed = view_of(page)
    page.mouse.down()
    page.mouse.move(x - 60, y, steps=3)
    page.mouse.up()
    panned = view_of(page)
    assert (panned[0] > zoomed[0], page.url.endswith("/map")) == (True, True)
    page.locator("#slider").press("ArrowLeft")
    expect(page.locator("#today output")).to_have_text("1203-03-31")
    assert view_of(page) == pytest.approx(panned)
    touch = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80)):
        fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_function(
        "width => document.querySelector('#atlas svg').viewBox.baseVal.width < width",
        arg=panned[2] * 0.6,
    )


def test_a_click_opens_a_region_or_an_army_and_a_drag_places_a_region(open_room, any_war):
    page = open_room(any_war, "/map")
    page.locator("#atlas [data-name=Host]").click()
    expect(page.locator("h1")).to_have_text("Host")
    page.go_back()
    page.get_by_label("Drag regions").check()
    x, y = spot_of(page, "Vale")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 40, steps=3)
    page.mouse.up()
    expect(page.locator("main > .notice")).to_contain_text("Vale was placed at")
    assert len(any_war.events("RegionPlaced")) == 1
    expect(page.locator(".settling")).to_have_count(0)
    page.mouse.click(*spot_of(page, "Keep"))
    expect(page.locator("h1")).to_have_text("Keep")


@pytest.mark.parametrize("who", ["the GM", "a player"])
def test_a_march_is_written_by_clicking_and_is_shown(open_room, realms, who):
    page = open_room(realms, "/turn")
    root = page.url.removesuffix("/turn")
    if who == "a player":
        as_a_player(page, root + realms("players invite Karsk")["link"])
        page.goto(f"{root}/orders")
    page.locator("#atlas [data-name='The Horde']").click()
    page.mouse.click(*spot_of(page, "Ford"))
    expect(page.locator("#sheet-1")).to_have_value("move The Horde: Ford\n")
    expect(page.locator(".reading")).to_contain_text("move The Horde: High Pass > Ford")
    expect(page.locator("#plans polyline")).to_have_count(1)
    page.locator(".sheet button.main").click()
    expect(page.locator("#standing li, #state strong")).to_contain_text(
        ["is in" if who == "a player" else "Ford"]
    )
    page.goto(f"{root}/map")
    assert len(page.locator("#plans polyline").get_attribute("points").split()) == 3


def test_a_world_is_imported_by_upload_with_an_assumption_changed(open_room, new_location):
    gm = GM(new_location())
    gm("init --start 1203-01-01")
    page = open_room(gm, "/")
    page.get_by_role("link", name="Import an Azgaar map").click()
    page.locator("[name=file]").set_input_files(saved())
    page.get_by_label("Skill").fill("12")
    for name, words in (("Margin", "upkeep"), ("People", "population"), ("Garrison", "guards")):
        box = page.locator(".field", has=page.get_by_label(name, exact=True))
        expect(box.locator("small")).to_contain_text(words)
    expect(page.locator("#matching")).to_contain_text("Assumed skill=12")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("main > .notice").first).to_contain_text("2 factions")
    gm.has("Aster ships", men=300, skill=12)
