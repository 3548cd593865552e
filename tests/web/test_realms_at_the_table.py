"""Realms that play themselves, where they meet links, publishing, corrections and merges."""

import pytest


@pytest.fixture
def gift(realms):
    """An entry to correct. After it Karsk plays itself, and offers peace in the second turn."""
    entry = realms("faction credit Karsk 5")["entry"]
    realms.tries("state war Valdor Karsk")
    realms("state set Karsk temper=timid npc=yes")
    realms("state set Ilmar temper=steady")
    realms("advance --years 2")
    return entry


def offers(player):
    return [each["accept"] for each in player.get("/api/orders").json()["offers"]]


def story(gm, timeline="main"):
    events = gm(f"--timeline {timeline} log")["events"]
    return [each["text"] for each in events if each["type"].startswith(("Order", "Offer", "Peace"))]


def test_a_player_takes_up_its_offer_once_that_is_published(table, realms, gift):
    valdor, ilmar = table.player("Valdor"), table.player("Ilmar")
    realms("players publish")
    assert (offers(valdor), offers(ilmar)) == (["accept peace: Karsk, without terms"], [])
    assert ">Accept</button>" in valdor.get("/orders").text
    assert valdor.post("/api/orders", json={"text": "accept peace: Karsk"}).status_code == 200
    unknowing = valdor.get("/api/orders").json()["offers"]
    realms("advance --years 1")
    assert len(realms.events("PeaceMade")) == 1
    realms("undo")
    assert valdor.get("/api/orders").json()["offers"] == unknowing
    realms("advance --years 1")
    realms("players publish")
    assert (offers(valdor), len(realms.events("PeaceMade"))) == ([], 1)


def test_no_link_shows_its_reasons(table, realms, gift):
    realms("players publish")
    reasons = {
        it["reason"] for each in realms.events("OrdersExplained") for it in each["data"]["reasons"]
    }
    assert reasons
    for faction in ("Valdor", "Ilmar", "Karsk"):
        player = table.player(faction)
        pages = [player.get(path) for path in ("/", "/orders", "/api/orders", "/report")]
        assert {page.status_code for page in pages} == {200}
        read = "".join(page.text for page in pages)
        read += realms.reads("report --from 1203-01-01 --faction", faction)
        assert [reason for reason in reasons if reason in read] == []
        assert player.get(
            "/api/questions/orders/suggest", params={"faction": faction}
        ).is_client_error


@pytest.mark.parametrize("flag", ["", "--keep-outcomes"])
def test_its_sheets_and_its_offer_stand_through_a_correction_and_a_merge(table, realms, gift, flag):
    valdor, before = table.player("Valdor"), story(realms)
    realms("players publish")
    realms(f"correct {gift} amount=7 {flag}")
    realms("players publish")
    assert (story(realms), len(offers(valdor))) == (before, 1)
    realms(f"timeline fork other --at {gift - 1}")
    realms("--timeline other character add Stranger --faction Valdor")
    realms(f"--timeline other timeline merge main {flag}")
    assert story(realms, "other") == before
    assert "make peace: Valdor" in realms("--timeline other orders suggest Karsk")["text"]
    assert realms("verify")["ok"]


def test_a_correction_names_the_turns_for_which_it_writes_no_sheets(realms):
    def unwritten(*change):
        said = realms("correct", *change, "--dry-run").get("warnings", ())
        return [each.split(" for ")[1].split(".")[0] for each in said if "no sheets" in each]

    gift = realms("faction credit Karsk 5")["entry"]
    realms("advance --years 1")
    assert unwritten(gift, "--insert", "state set Karsk temper=timid npc=yes") == ["1203"]
    realms.play("state set Karsk temper=timid npc=yes \n advance --years 1")
    last = realms("advance --days 1")["entry"]
    assert unwritten(gift, "amount=6") == []
    assert unwritten(last, "to=1207-01-01") == ["1205 and 1206"]
