"""Pages that read as a GM would put it."""

import re
import shutil

from playwright.sync_api import expect

from ledger import Campaign
from ledger.campaign.declarations import questions_and_actions
from tests.gm import GM
from tests.web.reading import part, rows, send, text
from tests.web.serving import as_a_player


def test_labels_and_usual_fields_are_of_fields_that_exist():
    for words, model in (Campaign.commands() | questions_and_actions()).items():
        assert {*model.labels, *(model.usual or ())} <= model.parameters().keys(), words


def test_a_form_shows_the_usual_fields_and_those_filled_in(client):
    def unfolded(address):
        form = part(client.get(address).text, "command").partition("<details")[0]
        return re.findall(r'data-field="(\w+)"', form)

    assert unfolded("/do/unit/raise") == ["name", "faction", "men", "skill", "type"]
    assert unfolded("/do/unit/set?unit=Pikes&drill=1")[-2:] == ["drill", "morale"]
    assert "Stop training" in text(client.get("/do/unit/train").text)


def test_a_line_left_behind_says_what_only_it_has(client, war):
    for coins in (111, 222):
        head = war("status")["head"]
        war(f"faction credit Valdor {coins}")
        war("advance --days 1")
        war(f"rewind {head} --why 'not {coins}'")
    newer, older, *_ = map(text, client.get("/timelines").text.split('<div class="left">')[1:])
    assert ("credit Valdor 222" in newer, "not 222" in newer, "111" in newer) == (True, True, False)
    assert "credit Valdor 111" in older


def test_a_correction_reads_without_backticks_or_flags(client, war):
    entry = war("unit recruit Pikes --men 3")["entry"]
    war(f"correct {entry} men=4")
    pages = ("/log", "/log?since=1203-01-01", "/timelines", f"/entries/{entry + 1}", "/factions/1")
    for path in pages:
        assert not re.search("`| --[a-z]", text(client.get(path).text)), path
    assert "now reads Unit recruit Pikes men 4" in text(client.get(pages[1]).text)


def test_a_preview_has_no_row_that_seems_not_to_change(client, war):
    entry = war("unit set Pikes skill=12.001")["entry"]
    form = client.get(f"/entries/{entry}").text
    shown = text(send(client, form, "correct", unit="Pikes", skill="12.002", dry_run="yes").text)
    assert "by too little to show" in shown
    assert not re.search(r"[+-]0(?![.\d])", shown.partition("now reads")[2])


def test_a_battles_steps_keep_their_keys_out_of_their_sentences(client, war):
    war("battle fight Dusk --attacker Pikes --defender Guard --system last-war")
    battle = war("battle show Dusk")["id"]
    html = client.get(f"/battles/{battle}").text
    assert "rolled" in (steps := text(part(html, "steps")))
    assert "key battle/" not in steps
    frames = client.get(f"/api/battles/{battle}").json()["frames"]
    assert any("key battle/" in roll for frame in frames for roll in frame["rolls"])


def test_a_faction_has_a_history_without_wages_and_a_player_no_reasons(client, war):
    war("faction credit Valdor 4321 --why 'a secret bribe'")
    own, theirs = (rows(client.get(f"/factions/1{it}").text, "history") for it in ("", "?as=1"))
    assert re.search("4,321.* a secret bribe", own[0][1])
    assert ("4,321" in theirs[0][1], "bribe" in str(theirs)) == (True, False)
    assert any("raised Pikes" in told for _, told in own)
    assert not any("was paid" in told for _, told in own)


def test_a_refused_filter_stays_on_its_page(page, shared_server):
    for path, form, box, wrong in (
        ("/factions/1", "year", "year", "99999"),
        ("/log?since=1203-01-01", "narrow", "unit", "Pikse"),
        ("/files", "export", "unit", "Pikse"),
    ):
        page.goto(shared_server.root + path)
        (field := page.locator(f"#{form} [name={box}]")).fill(wrong)
        field.press("Enter")
        expect(page.locator(f"#{form} [name={box}]:invalid")).to_have_value(wrong)
        assert page.url == shared_server.root + path


def test_a_tick_box_says_yes_or_no_or_leaves_a_thing_as_it_is(open_room, four_realms):
    gm = GM(shutil.copyfile(four_realms, "realms.db"))
    region = gm("status")["regions"][0]["name"]
    gm("region set", region, "mountain=yes")
    page = open_room(gm, f"/do/region/set?region={region}")
    page.get_by_text("More choices").click()
    page.get_by_label("Mountainous").uncheck()
    page.get_by_role("button", name="Do it").click()
    expect(page.locator("main > .notice").first).to_contain_text("Done")
    assert gm("log")["entries"][-1]["command"].endswith(f"{region} mountain=no")

    page.goto(page.url.partition("?")[0] + "do/state/set")
    said = []
    for _ in range(3):
        page.get_by_label("Played by the GM").click()
        said.append(page.locator("[name=npc]").input_value())
    assert said == ["yes", "no", ""]

    as_a_player(page, page.url.partition("/do/")[0] + gm("players invite Valdor")["link"])
    page.set_viewport_size({"width": 390, "height": 800})
    page.add_style_tag(content="html { font-size: 200% }")
    for tab in page.locator("#menu a").all():
        expect(tab).to_be_in_viewport(ratio=1)
    expect(page.locator("body")).to_have_css(
        "padding-bottom", f"{round(page.locator('#menu').bounding_box()['height'])}px"
    )
