"""A letter reaches those it is for at once, and nothing takes it back."""

import shutil

import pytest
from playwright.sync_api import expect

from ledger import Campaign
from ledger.values import limits
from tests.gm import GM
from tests.web.looking import flaws
from tests.web.reading import text
from tests.web.serving import as_a_player
from tests.web.table import Table


@pytest.fixture
def three(gm, room):
    gm.play("faction add Valdor \n faction add Karsk \n faction add Ilmar")
    return Table(gm, room(gm))


def writes(client, to, words="Hail.", **more):
    return client.post("/api/letters", json={"to": to, "text": words, **more})


def letters(client, *keys):
    found = client.get("/api/letters").json()["letters"]
    return [tuple(each[key] for key in keys or ("from", "to")) for each in found]


def waiting(gm, flag):
    return [each["text"] for each in gm("letter list", flag)["letters"]]


def test_each_has_their_own_letters_and_the_gm_all(table, realms):
    valdor, karsk, ilmar = map(table.player, ("Valdor", "Karsk", "Ilmar"))
    pulse = ilmar.get("/api/pulse").json()
    for to in ("karsk", "GM"):
        assert writes(valdor, to).status_code == 200
    assert (letters(ilmar), ilmar.get("/api/pulse").json()) == ([], pulse)
    writes(karsk, "all")
    realms("letter send Ilmar Beware. --from Morvane")
    assert letters(karsk) == [("Valdor", "Karsk"), ("Karsk", "all")]
    assert letters(ilmar) == [("Karsk", "all"), ("Morvane", "Ilmar")]
    assert ilmar.get("/api/pulse").json() != pulse
    assert len(letters(table.client)) == 4
    assert table.holding(realms("players invite --public")["token"]).get("/api/letters").is_error


def test_nothing_takes_a_letter_back_and_it_is_no_step_to_undo(three):
    gm, karsk = three.gm, three.player("Karsk")
    gm("faction credit Karsk 5")
    gm("letter send Karsk Hail.")
    gm("undo")
    assert gm.treasury("Karsk") == 0
    writes(karsk, "GM")
    gm("redo")
    assert gm.treasury("Karsk") == 5
    gm.play("rewind 2 \n players publish")
    assert letters(karsk) == [("GM", "Karsk"), ("Karsk", "GM")]
    for name, save in (("copy.db", "backup"), ("all.jsonl", "export")):
        gm(save, name)
        Campaign.restore(name, f"from-{name}.db")
        assert GM(f"from-{name}.db")("letter list") == gm("letter list")


def test_a_letter_follows_a_mended_name_and_players_see_that_once_published(three):
    gm, valdor, karsk = three.gm, three.player("Valdor"), three.player("Karsk")
    gm("correct 3 name=Orcs")
    gm("letter send Orcs Hail.")
    assert writes(valdor, "Orcs").status_code == 404
    writes(valdor, "Karsk")
    assert letters(karsk) == [("GM", "Karsk"), ("Valdor", "Karsk")]
    gm.play("faction add Karsk \n players publish")
    assert letters(karsk) == [("GM", "Orcs"), ("Valdor", "Orcs")]
    assert letters(three.player("Karsk")) == []


def test_another_faction_with_the_same_id_gets_nothing(three):
    gm = three.gm
    gm.play("""
        faction add Rebels
        letter send Rebels Rise.
        undo
        faction add Guild
    """)
    assert letters(three.player("Guild")) == []
    assert [each["to"] for each in gm("letter list")["letters"]] == ["Rebels"]


def test_the_gm_can_ask_what_is_unread_or_unanswered(three):
    gm, valdor = three.gm, three.player("Valdor")
    three.player("Karsk")
    for to in ("GM", "Karsk", "Ilmar", "all"):
        number = writes(valdor, to, f"To {to}").json()["number"]
    assert waiting(gm, "--unread") == ["To GM", "To Ilmar", "To all"]
    gm("letter read", number)
    gm("letter send Valdor No. --from Ilmar")
    assert waiting(gm, "--unread") == waiting(gm, "--unanswered") == ["To GM"]
    gm("letter read")
    assert (waiting(gm, "--unread"), waiting(gm, "--unanswered")) == ([], ["To GM"])
    gm("letter read --close")
    assert waiting(gm, "--unanswered") == []
    assert "You have an unread letter." in text(valdor.get("/").text)
    valdor.post("/api/letters/read", json={"through": 10**6})
    assert "unread" not in text(valdor.get("/").text)


def test_nobody_writes_as_a_faction_that_is_anothers(three):
    karsk = three.player("Karsk")
    assert "has a player" in three.gm.is_refused("letter send Valdor Hail. --from Karsk")
    assert "own writer" in three.gm.is_refused("letter send GM Hail.")
    assert writes(karsk, "Valdor", **{"from": "Ilmar"}).status_code == 400
    assert writes(karsk, "Karsk").status_code == 400


def test_a_letter_is_text_within_limits_and_a_key_sends_it_once(three, monkeypatch):
    karsk = three.player("Karsk")
    for bad in ("", " \n ", "x" * (limits.LETTER_CHARACTERS + 1), "a\x1b[2J", "a\0"):
        assert writes(karsk, "GM", bad).status_code == 400
    for _ in range(2):
        writes(karsk, "GM", "<b>One</b>\r\n[two]", key="k")
    assert letters(karsk, "text") == [("<b>One</b>\n[two]",)]
    assert "&lt;b&gt;One" in three.client.get("/letters").text
    assert "<b>One</b>\n[two]" in three.gm.reads("letter list")
    monkeypatch.setattr(limits, "LETTERS_A_DAY", 2)
    assert [writes(karsk, "GM").status_code for _ in range(2)] == [200, 429]


def test_the_gm_and_a_player_write_to_each_other_in_the_browser(open_room, four_realms, tmp_path):
    gm = GM(shutil.copyfile(four_realms, tmp_path / "realms.db"))
    invited = gm("players invite Karsk")
    with gm.open() as campaign:
        for to in ("GM", "Ilmar"):
            campaign.send_letter_from(campaign.seat_of(invited["token"]), to, f"Hail, {to}.")
    page = open_room(gm)
    root = page.url.removesuffix("/")
    page.get_by_role("link", name="Letters (2)").click()
    page.get_by_role("link", name="Reply").first.click()
    page.get_by_label("Your letter").fill("Keep off\nour woods.")
    page.get_by_role("button", name="Send the letter").click()
    expect(page.locator(".letter").first).to_contain_text("From Ilmar to Karsk")
    page.get_by_role("button", name="Mark all as read").click()
    expect(page.get_by_text("Unread", exact=True)).to_have_count(0)
    page.get_by_role("button", name="It needs no answer").click()
    expect(page.get_by_text("Unanswered", exact=True)).to_have_count(0)
    page.set_viewport_size({"width": 390, "height": 800})
    as_a_player(page, root + invited["link"])
    with page.expect_response("**/letters/read"):
        page.get_by_role("link", name="You have an unread letter.").click()
    assert flaws(page) == []
    page.get_by_role("link", name="Reply").click()
    page.get_by_label("Your letter").fill("Never.")
    page.get_by_role("button", name="Send the letter").click()
    expect(page.locator(".letter").first).to_contain_text("From Karsk to Ilmar")
    assert gm("letter list --faction Karsk --unread")["letters"] == []


def test_the_banner_of_errata_clears_once_they_are_read_until_there_are_more(three):
    three.gm("faction credit Karsk 5")
    karsk = three.player("Karsk")
    for amount in (6, 7):
        three.gm.play(f"correct 5 amount={amount} \n players publish")
        assert "Read the errata" in karsk.get("/").text
        assert f"<ins>{amount}.</ins>" in karsk.get("/errata").text
        three.gm("players publish")
        assert "Read the errata" not in karsk.get("/").text


def test_letters_are_the_same_on_every_timeline_and_follow_no_namesake_of_an_id(three):
    gm, karsk = three.gm, three.player("Karsk")
    gm.play("timeline fork other \n faction add Dunmar \n --timeline other faction add Eastmark")
    dunmar = three.player("Dunmar")
    writes(dunmar, "Karsk", "Secret.")
    gm("timeline switch other")
    gm("letter send Karsk Hail.")
    writes(karsk, "GM")
    expected = [("Dunmar", "Karsk"), ("GM", "Karsk"), ("Karsk", "GM")]
    assert letters(karsk) == letters(three.client) == expected
    gm("players publish")
    # On this timeline it has the id that Dunmar has on the other.
    eastmark = three.player("Eastmark")
    gm("letter send Eastmark Welcome.")
    assert (letters(karsk), letters(eastmark)) == (expected, [("GM", "Eastmark")])
    assert letters(dunmar) == [("Dunmar", "Karsk")]
    gm.play("timeline switch main \n players publish")
    assert letters(dunmar) == [("Dunmar", "Karsk")]
    assert waiting(gm, "--unanswered") == ["Hail."]
