"""The rules page of a campaign that keeps an older edition."""

from playwright.sync_api import expect


def test_the_gm_takes_up_the_newest_edition(open_room, war):
    war("rule set edition 2")
    page = open_room(war, "/rules")
    page.get_by_role("link", name="Take up edition 3").click()
    page.get_by_role("button", name="Do it").click()
    expect(page.locator("#settings")).to_be_visible()
    expect(page.get_by_role("link", name="Take up edition")).to_have_count(0)
    assert war("rule list --newest")["rules"] == []
