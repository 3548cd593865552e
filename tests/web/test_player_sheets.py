"""A player's sheet is checked against what is published, and is never lost silently."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ledger.values import limits
from ledger.values.errors import Conflict, TooMany
from tests.web.looking import flaws
from tests.web.reading import text
from tests.web.serving import as_a_player
from tests.web.table import sheet_of

MARCH = "move The Horde: High Pass"


def sends(player, sheet, **more):
    return player.post("/api/orders", json={"text": sheet, **more})


def state_of(player):
    return player.get("/api/orders").json()["state"]


def test_a_sheet_is_checked_sent_once_and_signed_by_its_player(table, realms):
    player = table.player("Karsk")
    assert sends(player, MARCH, dry_run=True).json()["cost"] == 0.5
    assert realms("turn status")["submitted"] == []
    assert sends(player, MARCH).status_code == 200
    entries = realms("verify")["entries"]
    assert sends(player, MARCH).status_code == 200
    assert realms("verify")["entries"] == entries
    assert realms("turn status")["sheets"][0]["orders"] == [MARCH]
    assert realms("entry", entries - 1)["author"] == "player of Karsk"
    assert realms("players list")["behind"] is False


def test_a_faulty_sheet_or_another_s_is_refused(table, realms):
    player = table.player("Karsk")
    for sheet in ("move The Horde: Atlantis", sheet_of("Valdor")):
        assert sends(player, sheet).status_code == 400
    assert realms("turn status")["submitted"] == []


@pytest.mark.parametrize(
    "move",
    [
        "rewind ENTRY",
        "correct SHEET --drop",
        "orders withdraw Karsk",
        "orders submit other.txt",
    ],
)
def test_a_sheet_taken_out_of_effect_is_told_of_and_is_a_draft(table, realms, move):
    head, player = realms("players publish")["entry"] - 1, table.player("Karsk")
    sends(player, MARCH)
    Path("other.txt").write_text("faction: Karsk\nturn: 1203\ndefend The Horde", encoding="utf-8")
    sheet = realms("verify")["entries"] - 1
    warnings = realms(move.replace("ENTRY", str(head)).replace("SHEET", str(sheet)))["warnings"]
    assert "the player of Karsk sent for 1203 is no longer in effect" in warnings[0]
    desk = player.get("/api/orders").json()
    assert (desk["state"], desk["text"], desk["sent"]) == ("lost", MARCH, None)
    sends(player, MARCH)
    assert (state_of(player), realms("turn status")["submitted"]) == ("sent", ["Karsk"])


def test_a_correction_that_keeps_a_sheet_says_nothing_of_it(table, realms):
    credit = realms("faction credit Valdor 5")["entry"]
    player = table.player("Karsk")
    sends(player, MARCH)
    assert realms("correct", credit, "amount=6").get("warnings", []) == []
    assert state_of(player) == "sent"


def test_the_next_turn_opens_when_the_last_is_published(table, realms):
    player = table.player("Karsk")
    realms("advance --years 1")
    late = sends(player, MARCH)
    assert (late.status_code, state_of(player)) == (409, "draft")
    assert "Orders for 1203 are closed" in late.text
    realms("players publish")
    assert sends(player, MARCH, turn=1203).status_code == 409
    assert realms("turn status")["submitted"] == []
    assert sends(player, MARCH, turn=1204).status_code == 200


def test_sheets_go_to_the_published_timeline_while_the_gm_tries_a_what_if(table, realms):
    player = table.player("Karsk")
    realms.play("timeline fork trial \n timeline switch trial \n advance --years 1")
    assert sends(player, MARCH).status_code == 200
    assert realms("--timeline main turn status")["submitted"] == ["Karsk"]


@pytest.mark.parametrize(("sheet", "taken"), [(MARCH, 0), (f"{MARCH}\ndeclare war: Ilmar", 1)])
def test_what_a_private_change_forbids_is_held_for_the_gm(table, realms, sheet, taken):
    player = table.player("Karsk")
    checked = sends(player, sheet, dry_run=True).json()
    realms("army disband", "The Horde")
    assert sends(player, sheet).json() == checked | {"dry_run": False}
    (given,) = realms("turn status")["sheets"]
    assert (len(given["orders"]), len(given["held"]), state_of(player)) == (taken, 1, "sent")


def test_after_the_deadline_only_a_missing_sheet_is_taken_and_only_within_the_grace(realms):
    realms("schedule add turns --every 1w --since 2090-01-01T00:00 --years 1 --grace 1d")
    due, hour = datetime(2090, 1, 8, tzinfo=UTC), timedelta(hours=1)
    with realms.open() as campaign:
        karsk, ilmar, valdor = (
            campaign.seat_of(campaign.invite(name).remarks["token"])
            for name in ("Karsk", "Ilmar", "Valdor")
        )
        assert campaign.keep_sheet(karsk, MARCH, "sent", now=due - hour).state == "sent"
        with pytest.raises(Conflict):
            campaign.keep_sheet(karsk, MARCH, "withdrawn", now=due + hour)
        assert campaign.keep_sheet(ilmar, sheet_of("Ilmar"), "sent", now=due + hour).state == "sent"
        campaign.run_schedules(due + hour / 2)
        desks = [campaign.player_desk(valdor, due + hours * hour) for hours in (-1, 1, 25)]
        assert [(it.overdue, it.open) for it in desks] == [
            (False, True),
            (True, True),
            (True, False),
        ]


def test_one_player_cannot_fill_the_log(realms):
    with realms.open() as campaign:
        seat = campaign.seat_of(campaign.invite("Karsk").remarks["token"])
        for number in range(limits.SHEETS_KEPT):
            campaign.keep_sheet(seat, f"# {number}", "drafted")
        with pytest.raises(TooMany):
            campaign.keep_sheet(seat, "# one more", "drafted")
        assert campaign.keep_sheet(seat, MARCH, "sent").state == "sent"


def test_what_a_player_writes_stays_text(table, realms):
    name = "=<b>@everyone</b>"
    sheet = f"raise {name}: 100 archers, in Steppe\n# \x1b[2J"
    assert sends(table.player("Karsk"), sheet).status_code == 200
    desk = table.client.get("/turn").text
    assert (name in desk, name in text(desk)) == (False, True)
    assert "\x1b" not in realms.reads("turn status") + realms.reads("log")
    realms("advance --years 1")
    assert "@everyone" not in realms("report --turn 1203 --format discord")["text"]


def test_on_a_phone_a_sheet_is_built_saved_sent_and_withdrawn(open_room, realms):
    page = open_room(realms, "/players")
    page.locator("#invite [name=faction]").select_option("Karsk")
    page.get_by_role("button", name="Invite").click()
    link = page.get_by_label("The link", exact=True).input_value()
    page.set_viewport_size({"width": 390, "height": 800})
    as_a_player(page, link)
    assert "token" not in page.url
    assert flaws(page) == []
    page.get_by_role("link", name="Orders", exact=True).click()
    page.get_by_label("Move: ").first.select_option("High Pass")
    page.get_by_role("button", name="Add: move").click()
    expect(page.locator(".tally")).to_contain_text("0.5 of 6 actions")
    assert flaws(page) == []
    for button, said, submitted in (
        ("Save a draft", "This is a draft", []),
        ("Send", "Your sheet is in", ["Karsk"]),
        ("Withdraw", "This is a draft", []),
    ):
        page.get_by_role("button", name=button).click()
        expect(page.locator("#state")).to_contain_text(said)
        assert realms("turn status")["submitted"] == submitted


def desk_of(player, *keys):
    desk = player.get("/api/orders").json()
    return tuple(desk[key] for key in keys)


def test_a_struck_line_is_private_until_it_is_published(table, realms):
    player = table.player("Karsk")
    sends(player, f"declare war: Ilmar\n{MARCH}")
    realms("players publish")
    realms("orders strike Karsk 1")
    assert desk_of(player, "state", "from_the_gm") == ("sent", None)
    realms("players publish")
    assert desk_of(player, "state", "from_the_gm") == ("sent", [MARCH])
    assert "The GM has set your orders" in player.get("/orders").text
    sends(player, "declare war: Ilmar")
    assert desk_of(player, "state", "from_the_gm") == ("sent", None)


def test_words_for_another_turn_are_kept_beside_this_turn_s(table, realms):
    player = table.player("Karsk")
    sends(player, MARCH)
    assert "Orders for 1204 are not open yet" in sends(player, "# early", turn=1204).text
    early = {"turn": 1204, "text": "# early"}
    assert desk_of(player, "state", "text", "stray") == ("sent", MARCH, early)
    realms("advance --years 1")
    sends(player, "# late")
    realms("players publish")
    late = {"turn": 1203, "text": "# late"}
    assert desk_of(player, "state", "text", "stray") == ("draft", "# early", late)
    assert "# late" in player.get("/orders").text


def test_chat_does_not_replace_a_sheet_and_an_empty_one_does(table, realms):
    player = table.player("Karsk")
    sends(player, MARCH)
    assert "None of this was read as an order" in sends(player, "hello there").text
    assert desk_of(player, "sent") == (MARCH,)
    sends(player, "")
    assert realms("turn status")["sheets"][0]["orders"] == []


def test_a_withdrawal_that_is_rewound_leaves_the_sheet_in(table, realms):
    player = table.player("Karsk")
    sends(player, MARCH)
    form, head = {"sheet": MARCH, "act": "withdrawn", "turn": 1203}, realms("status")["head"]
    player.post("/orders", data=form)
    assert "withdrew their sheet for 1203. That is undone" in realms("rewind", head)["warnings"][0]
    assert state_of(player) == "sent"


def test_a_fault_sends_a_player_to_no_page_of_the_gm_s(table):
    form = {"sheet": "besiege them quickly"}
    html = table.player("Karsk").post("/orders/check", data=form).text
    assert ('Write it as "besiege ARMY".' in text(html), "/do/" in html) == (True, False)


def test_a_players_check_has_the_books_orders_and_none_of_its_secrets(table, realms, tmp_path):
    (book := tmp_path / "book.toml").write_text(
        '[fields.faction.doom]\nseen-by = "gm"\n[types.wyvern]\n'
        '[orders.pray]\nprice = 4321\nwhen = "doom > 0"\n'
    )
    realms("rule import", book)
    form = {"sheet": "We pray.\nraise Wing: 10 wyvren, in Nowhere"}
    html = table.player("Karsk").post("/orders/check", data=form).text
    assert "4,321" in html
    assert ("doom" in html, "wyvern" in html) == (False, False)


def test_the_gm_is_offered_first_whoever_has_no_link(table):
    table.player("Valdor")
    options = table.client.get("/players").text.partition("A new link for")[2]
    assert options.index("Karsk") < options.index("which then ends") < options.index("Valdor")


def test_an_open_page_keeps_unsent_words_and_follows_its_sheet_and_the_turn(open_room, realms):
    link = realms("players invite Karsk")["link"]
    page = open_room(realms)
    as_a_player(page, page.url.removesuffix("/") + link)
    page.clock.install()
    box, state = page.locator("#sheet-1"), page.locator("#state")
    page.get_by_role("link", name="Write your orders").click()
    box.fill(MARCH)
    page.get_by_role("link", name="Map", exact=True).click()
    page.get_by_role("link", name="Orders", exact=True).click()
    expect(box).to_have_value(MARCH)
    page.get_by_role("button", name="Send").click()
    expect(state).to_contain_text("Your sheet is in")
    realms("orders withdraw Karsk")
    page.clock.fast_forward(8000)
    expect(state).to_contain_text("out of effect")
    box.fill("defend The Horde")
    realms.play("advance --years 1 \n players publish")
    expect(page.locator("h1")).to_have_text("Orders for 1204")
    # The words were written for 1203, so they go into 1204 only when they are asked for.
    expect(box).to_have_value("")
    expect(page.locator("[name=turn]")).to_have_value("1204")
    page.locator("#typed button").click()
    page.get_by_role("button", name="Send").click()
    expect(state).to_contain_text("Your sheet is in")
    assert realms("turn status")["sheets"][0]["orders"] == ["defend The Horde"]
