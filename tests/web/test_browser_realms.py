"""The GM reads what a realm would write, changes it and hands it in."""

from playwright.sync_api import expect


def test_the_gm_changes_the_sheet_of_a_realm_that_plays_itself(open_room, realms):
    realms("state set Karsk temper=warlike npc=yes")
    realms("state set Ilmar temper=timid")
    suggestion = realms("orders suggest Karsk")["text"]
    page = open_room(realms, "/turn")
    page.locator("#realms a").click()
    expect(page.locator("#sheet-1")).to_have_value(suggestion)
    page.locator("#sheet-1").fill(f"{suggestion}\ngrant passage: Ilmar")
    page.locator(".sheet button.main").click()
    expect(page.locator("#standing li").last).to_contain_text("grant passage: Ilmar")
    expect(page.locator("#realms")).to_have_count(0)
