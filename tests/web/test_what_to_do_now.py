"""The GM's overview begins with what waits, and a player's with the news and their sheet."""

import re
from html import unescape

from tests.web.reading import text
from tests.web.test_letters import writes
from tests.web.test_player_sheets import MARCH, sends


def tasks(gm, *flags):
    return [(each["kind"], *each["factions"]) for each in gm(*flags, "agenda")["tasks"]]


def test_each_thing_waits_until_it_is_dealt_with(table, realms):
    karsk = table.player("Karsk")
    sends(karsk, "special: rob the <b>mint</b>")
    writes(karsk, "GM")
    others = [name for name in realms("turn status")["missing"] if name != "Karsk"]
    assert tasks(realms) == [("sheets", *others), ("special", "Karsk"), ("letter", "Karsk")]
    page = table.client.get("/").text
    assert page.index("rob the &lt;b&gt;mint") < page.index("faction-card")
    assert "rob the <b>mint</b>" in realms.reads("agenda")
    realms.play("orders answer Karsk 1 No. \n letter send Karsk No.")
    assert tasks(realms) == [("publish",), ("sheets", *others)]
    realms("undo")
    assert tasks(realms) == [("sheets", *others), ("special", "Karsk")]


def test_a_campaign_with_no_map_and_no_links_waits_only_for_a_payday(gm):
    gm.play("faction add Valdor \n unit raise Pikes --faction Valdor --men 90 --skill 9 --free")
    assert tasks(gm) == [("payday", "Valdor")]
    gm("faction credit Valdor 90000000")
    with gm.open() as campaign:
        assert campaign.agenda() == []


def test_a_resolved_turn_is_read_and_published_from_wherever_the_gm_is(table, realms):
    karsk, paths = table.player("Karsk"), ("/", "/turn", "/turn/story?year=1203", "/report")
    sends(karsk, MARCH)
    realms("advance --years 1")
    assert [kind for kind, *_ in tasks(realms) if kind != "payday"] == ["publish"]
    for path in paths:
        page = table.client.get(path).text
        assert "The turn of 1203 is not published" in page, path
        assert 'action="/do/players/publish"' in page, path
    assert "not published" not in karsk.get("/report").text
    assert "not published" not in table.client.get("/report?as=Karsk").text
    table.client.post("/do/players/publish")
    assert not any("not published" in table.client.get(path).text for path in paths)
    realms("timeline fork other")
    assert "nothing of other" in realms("--timeline other agenda")["tasks"][0]["text"]


def test_a_player_s_overview_begins_with_news_deadline_and_sheet(table, realms):
    karsk = table.player("Karsk")
    sends(karsk, MARCH)
    realms.play("advance --years 1 \n players publish")
    shown = text(karsk.get("/").text)
    parts = ("News of the turn of 1203", "High Pass", "sent nothing yet", "There is no deadline")
    places = [shown.index(each) for each in (*parts, "Each month Fixed income", "Land and trade")]
    assert places == sorted(places)
    report = karsk.get("/report?turn=1203").text.partition("</article>")[0]
    assert text(report).strip().endswith("Go to your orders")
    assert "Your sheet for 1204" not in report
    assert "Your sheet for 1204" in table.client.get("/report?turn=1203&reader=Karsk").text


def test_a_second_sheet_says_beforehand_that_it_replaces_the_first(table):
    def reading():
        form = {"sheet": f"faction: Karsk\n{MARCH}", "dry_run": "yes"}
        return table.client.post("/orders/sheets", data=form).text

    assert "replaces it" not in reading()
    sends(table.player("Karsk"), MARCH)
    assert "Karsk has a sheet in already. Handing this one in replaces it." in reading()


def test_a_refused_sheet_lists_as_many_faults_as_it_counts(table):
    sheet = "Hello!\n> defend The Horde\nmove The Horde: Atlantis\nmove Nobody: Ford"
    form = {"sheet": sheet, "faction-1": "Karsk"}
    asked = {"Accept": "application/json"}
    refusal = table.client.post("/orders/sheets", data=form, headers=asked).json()
    assert "2 faults" in refusal["error"]
    assert re.findall(r"<li>line (\d)", refusal["html"]) == ["3", "4"]
    assert "Lines 1 and 2 are no faults" in refusal["error"]


def test_an_answer_given_anew_begins_with_its_earlier_commands(table, realms):
    sends(table.player("Karsk"), "special: hire giants")
    giants = "unit raise Giants --faction Karsk --men 70 --skill 9 --free"
    realms("orders answer Karsk 1 Yes. --do", giants, "--do", "unit set Giants morale=3")
    address = re.search('href="([^"]*)">Answer it anew', table.client.get("/turn").text)[1]
    form = table.client.get(unescape(address)).text
    assert re.findall('name="inner" value="([^"]*)"', form) == ["unit raise", "unit set"]
    assert re.search('name="inner-1-men"[^>]*value="70"', form)
    assert re.search('value="Giants"[^>]*selected', form)
