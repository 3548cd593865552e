"""The Orders page says what the GM holds, and the desk answers what a player tries."""

from playwright.sync_api import expect

from tests.languages.test_forms import form_at, send
from tests.web.looking import flaws
from tests.web.reading import text
from tests.web.serving import as_a_player
from tests.web.test_browser_map import spot_of
from tests.web.test_player_sheets import MARCH, desk_of, sends

BOTH = f"declare war: Ilmar\n{MARCH}"


def test_a_struck_order_shows_and_the_same_text_puts_it_back(table, realms):
    player = table.player("Karsk")
    sends(player, MARCH)
    sends(player, BOTH)
    realms.play("orders strike Karsk 1 \n players publish")
    assert desk_of(player, "from_the_gm") == ([MARCH],)
    assert "the GM has changed it" in text(player.get("/orders").text)
    form = {"sheet": BOTH, "act": "sent", "turn": 1203}
    assert "nothing has changed" not in text(player.post("/orders", data=form).text)
    assert len(realms("turn status")["sheets"][0]["orders"]) == 2
    assert "nothing has changed" in text(player.post("/orders", data=form).text)


def test_a_withdrawn_sheet_is_not_also_set_by_the_gm(table, realms):
    player = table.player("Karsk")
    sends(player, BOTH)
    realms.play("orders strike Karsk 1 \n players publish \n orders withdraw Karsk")
    assert desk_of(player, "state", "from_the_gm") == ("lost", None)


def test_the_overview_names_both_the_sheet_and_a_later_draft(table):
    player = table.player("Karsk")
    sends(player, MARCH)
    player.post("/orders", data={"sheet": BOTH, "act": "drafted", "turn": 1203})
    assert "still stands. Your later draft has not been sent" in text(player.get("/").text)


def test_ending_a_link_tells_of_its_sheet_and_can_withdraw_it(table, realms):
    sends(table.player("Karsk"), MARCH)
    assert "A sheet of theirs is in" in text(table.client.get("/players").text)
    assert "has a sheet in" in realms("players invite Karsk")["warnings"][0]
    assert realms("turn status")["submitted"] == ["Karsk"]
    assert "is withdrawn" in realms("players revoke Karsk --withdraw")["warnings"][0]
    assert realms("turn status")["submitted"] == []
    assert realms("verify")["ok"]


def test_a_player_mends_a_march_and_an_unread_line_and_loses_nothing(open_room, realms):
    link, page = realms("players invite Karsk")["link"], open_room(realms)
    root, asked = page.url.removesuffix("/"), []
    as_a_player(page, root + link)
    page.goto(f"{root}/orders")
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Send").click()
    assert "has no orders" in asked[0]
    box = page.locator("#sheet-1")
    box.fill("1. The Horde marches to High Pass\n2. poison the wells")
    page.get_by_role("button", name="Make it a special action").click()
    page.locator("#atlas [data-name='The Horde']").click()
    for region in ("High Pass", "Ford"):
        page.mouse.click(*spot_of(page, region))
    page.get_by_role("button", name="Take back a step").click()
    written = f"{MARCH}\n2. special: poison the wells\n"
    expect(box).to_have_value(written)
    assert realms("turn status")["submitted"] == []

    other = page.context.new_page()
    page.close()
    other.route("**/api/pulse*", lambda request: None)
    other.goto(f"{root}/orders")
    expect(other.locator("#sheet-1")).to_have_value(written)
    realms.play("advance --years 1 \n players publish")
    other.get_by_role("button", name="Send").click()
    expect(other.locator("h1")).to_have_text("Orders for 1204")
    expect(other.locator(".fault")).to_contain_text("Orders for 1203 are closed")
    expect(other.locator(".fault")).to_be_in_viewport()
    expect(other.locator("#sheet-1")).to_have_value("")


def test_a_pasted_template_is_a_blank_sheet_in_any_language(open_room, realms):
    link, page = realms("players invite Karsk --language pt")["link"], open_room(realms)
    root, asked = page.url.removesuffix("/"), []
    as_a_player(page, root + link)
    page.goto(f"{root}/orders")
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    for language in ("pt", "en"):
        page.locator("#sheet-1").fill(realms.reads("orders template Karsk --language", language))
        page.locator("button[value=sent]").click()
    assert len(asked) == 2
    assert realms("turn status")["submitted"] == []


def test_the_gm_answers_at_the_desk_and_sees_the_effect_first(open_room, realms):
    with realms.open() as campaign:
        seat = campaign.seat_of(campaign.invite("Karsk").remarks["token"])
        campaign.keep_sheet(seat, "special: rob the <b>mint</b>\n# Away next week", "sent")
    page, asked = open_room(realms, "/turn"), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    expect(page.locator("#standing")).to_contain_text("Remark: “Away next week”")
    page.get_by_role("button", name="Resolve it").click()
    assert "no answer" in asked[0]
    page.locator("#unanswered").get_by_role("link", name="Answer").click()
    page.locator("select[name=inner]").select_option("faction credit")
    page.get_by_role("button", name="Add this command").click()
    page.locator("[name=inner-1-faction]").select_option("Karsk")
    page.locator("[name=inner-1-amount]").fill("700")
    page.locator("[name=text]").fill("You get away with it.")
    expect(page.locator("#command > .answer")).to_contain_text("Karsk was credited 700")
    assert flaws(page) == []
    page.get_by_role("button", name="Do it").click()
    expect(page.locator("#standing")).to_contain_text("faction credit Karsk 700")
    expect(page.locator("#standing")).to_contain_text("rob the <b>mint</b>")


def test_the_desk_s_forms_hit_no_line_of_a_sheet_that_came_since(table, realms):
    valdor, karsk, desk = table.player("Valdor"), table.player("Karsk"), table.client
    sends(karsk, "special: a spy")
    strike = form_at(desk, "/turn", "strike-Karsk-1")
    answer = form_at(desk, "/do/orders/answer?faction=Karsk&number=1&text=No")
    sends(karsk, "special: a feast")
    sends(valdor, "special: a hunt")
    for form in (strike, answer):
        assert "has changed meanwhile" in send(desk, form)["error"]
    assert "goto" in send(desk, form_at(desk, "/turn", "strike-Karsk-1"))
    assert [each["text"] for each in realms("turn status")["unanswered"]] == ["special: a hunt"]
