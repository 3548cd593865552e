"""In Chromium, on each database: a campaign is started and run with no terminal."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.gm import GM
from tests.web.table import REALMS


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def told(page):
    return page.locator("main > .notice").first


def test_a_campaign_is_started_and_a_price_shows_before_it_is_paid(open_room, new_location):
    gm = GM(new_location())
    page = open_room(gm)
    page.get_by_label("Start date").fill("1203-13-01")
    press(page, "Start")
    expect(page.locator("[data-field=start] .fault")).to_be_visible()
    page.get_by_label("Start date").fill("1203-01-01")
    press(page, "Start")
    page.locator("main a[href^='/do/faction/add']").first.click()
    page.get_by_label("Name", exact=True).fill("Dragão")
    page.get_by_label("Treasury", exact=True).fill("1000000")
    press(page, "Do it")
    page.get_by_label("Find an action or a thing").fill("raise unit")
    page.keyboard.press("Enter")
    page.locator("main a[href^='/do/unit/raise']").click()
    page.get_by_text("More choices").click()
    for label, value in (("Name", "Pikes"), ("Men", "10"), ("Skill", "10"), ("Kit price", "300")):
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_label("Faction", exact=True).select_option("Dragão")
    expect(page.locator(".answer", has_text="What would happen")).to_contain_text("for 3,000")
    assert gm("status")["units"] == []
    press(page, "Do it")
    expect(told(page)).to_contain_text("Done")
    gm.has("Pikes", men=10, faction="Dragão")


def test_a_backup_is_downloaded_and_restored(open_room, any_war, new_location):
    page = open_room(any_war, "/files")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    download.value.save_as("kept.db")
    restored = GM(new_location())
    page = open_room(restored)
    page.locator("#restore [name=file]").set_input_files("kept.db")
    press(page, "Restore")
    expect(page.locator("#roster")).to_contain_text("Pikes")
    assert restored.world() == any_war.world()


def test_the_example_is_the_demo(open_room):
    page = open_room(GM("example.db"))
    press(page, "Play the example")
    expect(page.locator("#roster")).to_contain_text("Ford Archers")


def test_columns_and_values_are_matched_in_an_import_s_preview(open_room, any_war, fought):
    Path("roster.csv").write_text("Company,Heads,Skill,Type\nGuns,80,11,Boomsticks\n")
    twin = GM(shutil.copyfile(fought.path, "twin.db"))
    twin(
        "import roster.csv --column Company=name --column Heads=men --set faction=Valdor"
        " --value type:Boomsticks=firearms"
    )
    page = open_room(any_war, "/files")
    page.locator("[name=file]").set_input_files("roster.csv")
    page.get_by_label("Read Company as").select_option("name")
    page.get_by_label("Read Heads as").select_option("men")
    expect(page.get_by_label("Men, for every row")).to_have_count(0)
    page.get_by_label("Faction, for every row").fill("Valdor")
    page.get_by_label("“Boomsticks” means").fill("firearms")
    expect(page.locator("#matching")).to_contain_text("This would import 1 unit with 80 men")
    press(page, "Import")
    expect(told(page)).to_contain_text("Imported 1 unit with 80 men")
    assert any_war.world() == twin.world()


def test_sheets_are_dropped_mended_and_resolved(open_room, realms, four_realms):
    twin = GM(shutil.copyfile(four_realms, "twin.db"))
    sheets = [REALMS / "orders" / f"1203-{name}.txt" for name in ("valdor", "karsk")]
    for sheet in sheets:
        twin("orders submit", sheet)
    twin("advance --years 1")

    page = open_room(realms, "/turn")
    good = sheets[1].read_text(encoding="utf-8")
    Path("karsk.txt").write_text(f"{good}\nmove Nobody: Ford\n", encoding="utf-16")
    page.locator("[name=files]").set_input_files([sheets[0], "karsk.txt"])
    expect(page.locator("#reading-1 .tally")).to_contain_text("Good")
    page.locator("#reading-2 .faulty [data-line]").click()
    page.keyboard.press("Delete")
    expect(page.locator("#reading-2 .tally")).to_contain_text("Good")
    press(page, "Hand in")
    expect(page.locator("#standing .pill")).to_have_text(
        ["missing", "missing", "handed in", "handed in"]
    )
    page.get_by_role("link", name="Preview").click()
    foretold = page.locator("#story").inner_text()
    page.get_by_role("link", name="To the desk").click()
    press(page, "Resolve it")
    expect(page.locator("h1")).to_have_text("The turn of 1203")
    assert page.locator("#story").inner_text() == foretold
    assert realms.world() == twin.world()


def test_a_sheet_is_built_from_the_orders_that_are_open(open_room, realms):
    page = open_room(realms, "/turn?faction=Karsk")
    page.get_by_label("Move: ").first.select_option("High Pass")
    press(page, "Add: move")
    expect(page.locator(".tally")).to_contain_text("0.5 of 6 actions")
    press(page, "Hand in")
    expect(page.locator("#standing li")).to_contain_text("move The Horde: High Pass")


def test_a_battle_is_forecast_and_played_with_typed_dice(open_room, any_war):
    page = open_room(any_war, "/battles/new")
    page.get_by_label("Name", exact=True).fill("Dusk")
    page.locator("[name=attacker]").select_option("Pikes")
    page.locator("[name=defender]").select_option("Guard")
    page.get_by_label("Game", exact=True).fill("empire")
    page.get_by_label("Runs").fill("50")
    press(page, "Forecast")
    odds = any_war("battle forecast --attacker Pikes --defender Guard --system empire --runs 50")
    expect(page.locator("#odds-table")).to_contain_text(f"{100 * odds['attacker_wins']:.1f}%")
    press(page, "Play step by step")
    page.locator("#table summary", has_text="Combat").click()
    combat = page.locator("#empire-combat")
    combat.locator("[name=unit]").select_option("Pikes")
    combat.locator("[name=target]").select_option("Guard")
    combat.locator("[name=roll]").fill("attack")
    combat.locator("[name='roll.value']").fill("6")
    press(page, "Combat")
    expect(page.locator("#battlefield .notice").first).to_contain_text("roll attack=6")
    press(page, "Play it out")
    expect(page.locator("#verdict")).to_contain_text("Dusk was fought")


def test_a_report_is_copied_and_downloaded_as_the_command_writes_it(open_room, any_war):
    page = open_room(any_war, "/report?month=1203-02")
    page.locator("select[name=reader]").select_option("Karsk")
    page.locator("#reader button").click()
    page.get_by_role("link", name="Discord").click()
    written = any_war("report --month 1203-02 --faction Karsk --format discord")
    page.get_by_role("button", name="Copy").first.click()
    page.get_by_label("Find an action or a thing").evaluate("box => box.focus()")
    page.keyboard.press("Control+V")
    assert page.locator("#search [name=q]").input_value().split() == written["messages"][0].split()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert Path(download.value.path()).read_text(encoding="utf-8") == f"{written['text']}\n"


def test_sheets_that_are_not_handed_in_outlast_a_preview_and_guard_the_turn(open_room, realms):
    page = open_room(realms, "/turn")
    files = [REALMS / "orders" / f"1203-{name}.txt" for name in ("karsk", "valdor")]
    page.locator("#editors [type=file]").set_input_files(files)
    expect(page.locator(".tally")).to_have_count(2)
    page.get_by_role("link", name="Preview").click()
    page.get_by_role("link", name="To the desk").click()
    expect(page.locator(".tally")).to_have_count(2)
    # Playwright dismisses the question.
    press(page, "Resolve it")
    press(page, "Hand in")
    expect(told(page)).to_contain_text("2 sheets are in.")
    assert (realms.date(), len(realms("turn status")["submitted"])) == ("1203-01-01", 2)
    expect(page.locator("#sheet-1")).to_have_value("")


def test_a_mistyped_date_is_told_of_at_its_box(open_room, war):
    page = open_room(war, "/")
    page.locator("#date").fill("1299-01-01")
    page.locator("#date").press("Enter")
    expect(page.locator("#date:invalid")).to_be_visible()
    page.locator("#date").fill("1203-02-01")
    page.locator("#date").press("Enter")
    expect(page.get_by_role("button", name="Rewind to 1203-02-01")).to_be_visible()


def test_an_export_is_made_once(open_room, war):
    page, asked = open_room(war, "/files"), []
    page.on("request", lambda request: asked.append(request.url))
    page.locator("#export [name=format]").select_option("jsonl")
    with page.expect_download() as download:
        page.locator("#export button").click()
    assert download.value.suggested_filename.endswith(".jsonl")
    assert "Pikes" in Path(download.value.path()).read_text(encoding="utf-8")
    assert sum("/files/export" in each for each in asked) == 1
