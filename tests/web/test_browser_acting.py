"""In Chromium: changing the campaign, here and from elsewhere."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.gm import GM
from tests.web.serving import serving
from tests.web.test_browser_looking import date_shown, men_of
from tests.web.war import HEAD, TODAY

MARKUP = "<img src=x onerror=alert(1)><b>&amp;</b>"


@pytest.fixture(scope="module")
def served(fought, tmp_path_factory):
    gm = GM(shutil.copyfile(fought.path, tmp_path_factory.mktemp("acting") / "war.db"))
    with serving(gm.path) as server:
        yield gm, server


@pytest.fixture
def war(served):
    """A rewind is quicker than another server."""
    gm, _ = served
    gm("rewind", HEAD)
    return gm


@pytest.fixture
def page(visit, served, war):
    return visit(served[1])


def test_a_correction_writes_what_is_in_its_boxes_and_is_undone(page, war):
    page.get_by_role("link", name="Log").click()
    page.get_by_role("link", name="Unit raise Pikes").click()
    page.get_by_label("Men", exact=True).fill("600")
    page.keyboard.press("Enter")
    men = page.locator("#preview tr", has_text=re.compile(r"Pikes\s*men")).locator("td")
    expect(men).to_have_text(["Pikes", "men", "450", "550", "+100"])
    war.has("Pikes", men=450)
    page.get_by_label("Men", exact=True).fill("700")
    page.get_by_label("Why").fill("miscounted")
    expect(page.locator("#preview")).to_have_count(0)
    page.get_by_role("button", name="Correct it").click()
    expect(page.get_by_role("status").last).to_contain_text("Corrected")
    war.has("Pikes", men=650)
    assert "miscounted" in war.reads("history Pikes")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("status").last).to_contain_text("Undone")
    war.has("Pikes", men=450)


def test_a_second_tab_does_not_write_a_correction_again(page, visit, served, war):
    tabs = [page, visit(served[1])]
    for tab in tabs:
        tab.goto(f"{served[1].root}/entries/8")
        tab.get_by_label("Men", exact=True).fill("600")
    form = tabs[1].evaluate("Object.fromEntries(new FormData(correct))")
    sent = {"form": form, "headers": {"Origin": served[1].root}}
    tabs[0].get_by_role("button", name="Correct it").click()
    expect(tabs[0].get_by_role("status").last).to_contain_text("Corrected")
    entries = war("verify")["entries"]
    expect(tabs[1].get_by_role("alert")).to_contain_text("has taken its place")
    assert tabs[1].request.post(f"{served[1].root}/entries/8", **sent).status == 409
    assert war("verify")["entries"] == entries


def test_each_conflict_of_a_correction_is_settled_in_place(page, served, war):
    page.goto(f"{served[1].root}/entries/8")
    page.get_by_label("Men", exact=True).fill("50")
    page.get_by_role("button", name="Correct it").click()
    obstacle = page.locator(".obstacle")
    expect(obstacle).to_contain_text("only 50 fit men")
    obstacle.locator("[name$='loss.value']").first.fill("10")
    page.get_by_role("button", name="Correct it").click()
    expect(page.get_by_role("status").last).to_contain_text("Corrected")
    war.has("Pikes", men=45)


@pytest.mark.parametrize("gap", [0, 50, 150, 250, 400])
def test_a_double_click_is_one_action(page, served, war, gap):
    for button, path, said, date in (
        ("#advance button", "/", "Done", "1203-05-01"),
        ("#undo button", "/", "Undone", TODAY),
        ("#rewind button", "/?at=1203-03-10", "Done", "1203-03-10"),
    ):
        page.goto(served[1].root + path)
        expect(page.locator(".settling")).to_have_count(0)
        box = page.locator(button).bounding_box()
        for wait in (gap, 700):
            page.mouse.click(box["x"] + 20, box["y"] + 10)
            page.wait_for_timeout(wait)
        expect(page.get_by_role("status").last).to_contain_text(said)
        assert war.date() == date


def test_changes_made_elsewhere_appear_without_a_reload(page, war):
    page.evaluate("window.neverReloaded = true")
    war("advance --months 1")
    expect(men_of(page, "Rabble")).to_have_text("42")
    page.locator("#slider").press("ArrowLeft")
    expect(date_shown(page)).to_have_text("1203-04-30")
    # This takes away the very day that is shown.
    war("undo")
    expect(date_shown(page)).to_have_text(TODAY)
    assert page.evaluate("window.neverReloaded")


def test_a_form_filled_in_before_a_change_meets_a_conflict(page, war):
    page.get_by_role("link", name="Pikes", exact=True).click()
    men = page.locator("#recruit [name=men]")
    men.fill("50")
    war("unit recruit Pikes --men 10")
    expect(page.locator("#why-men b")).to_have_text("460")
    expect(men).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("has changed meanwhile")
    war.has("Pikes", men=460)
    expect(page.locator("#recruit [name=if_head]")).to_have_value(str(war("verify")["entries"]))
    page.get_by_role("button", name="Recruit", exact=True).click()
    expect(page.locator("#why-men b")).to_have_text("510")


def test_a_fork_is_made_where_the_slider_stands_now(page, war):
    page.get_by_role("link", name="What if").click()
    page.locator("#fork [name=name]").fill("peace")
    page.locator("#slider").press("ArrowLeft")
    expect(date_shown(page)).to_have_text("1203-03-31")
    page.get_by_role("button", name="Fork").click()
    expect(page.locator("#today")).to_contain_text("on peace")
    assert war("status --at peace")["date"] == "1203-03-31"
    page.locator("#timeline").select_option("main")
    expect(date_shown(page)).to_have_text(TODAY)


def test_a_refusal_keeps_its_rows_and_markup_in_names_stays_text(page, war):
    war("unit rename Pikes", MARKUP)
    page.get_by_role("link", name="Battles").click()
    page.get_by_role("link", name="Enter a result").click()
    page.locator("#command [name=name]").fill(f"At {MARKUP}")
    page.get_by_label("Why").fill(MARKUP)
    losses = page.locator("[data-field=loss]")
    losses.get_by_role("button", name="Another").click()
    for row, (unit, lost) in enumerate((("Guard", "1"), (MARKUP, "451"))):
        losses.locator("select").nth(row).select_option(unit)
        losses.locator("input").nth(row).fill(lost)
    page.get_by_role("button", name="Do it").click()
    expect(page.locator(".fault:not(.mild)")).to_contain_text("only 450 fit men")
    losses.locator("input").nth(1).fill("50")
    page.get_by_role("button", name="Do it").click()
    expect(page.locator("#battles")).to_contain_text(f"At {MARKUP}")
    war.has(MARKUP, men=400, wounded=25)
    for label in ("Log", "Reports", "Overview", MARKUP):
        page.get_by_role("link", name=label, exact=True).first.click()
        expect(page.locator("main")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)
    page.locator("#slider").press("ArrowLeft")
    expect(page.locator("h1")).to_have_text("Pikes")


def test_a_figure_is_set_added_to_or_taken_from_and_the_change_can_be_corrected(page, served, war):
    before = war.unit("Pikes")
    page.goto(f"{served[1].root}/do/unit/set?unit=Pikes")
    page.get_by_label("Men: set, add or take away").select_option(label="Take away")
    page.get_by_label("Men", exact=True).fill("8")
    page.get_by_text("More choices").click()
    page.get_by_label("Strength", exact=True).press_sequentially("+1")
    expect(page.get_by_label("Strength: set, add or take away")).to_have_value("+=")
    page.get_by_label("Weapon", exact=True).press_sequentially("+1")
    page.get_by_role("button", name="Do it").click()
    expect(page.get_by_role("status").last).to_contain_text("Done")
    war.has("Pikes", men=before["men"] - 8, strength=before["strength"] + 1, weapon=1)
    page.goto(f"{served[1].root}/entries/{war('status')['head']}")
    page.get_by_label("Men: set, add or take away").select_option(label="Add")
    page.get_by_role("button", name="Correct it").click()
    expect(page.get_by_role("status").last).to_contain_text("Corrected")
    war.has("Pikes", men=before["men"] + 8, strength=before["strength"] + 1)
