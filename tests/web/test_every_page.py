"""What holds for every page that a link leads to."""

import re

import pytest

from tests.web.looking import flaws
from tests.web.reading import crawl, text

PAGES = (
    *("/", "/map", "/turn?faction=Valdor", "/turn/story", "/battles", "/battles/new", "/report"),
    *("/report?format=discord", "/log", "/entries/8", "/timelines", "/search?q=a", "/rules"),
    *("/dice", "/schedules", "/files", "/query?audit=casualties", "/empire", "/do/unit/raise"),
    *("/players", "/regions/4"),
)


def test_every_link_leads_to_a_page_that_names_no_flag_and_no_command(room, fought):
    pages = crawl(room(fought), "/", each_kind=1)
    assert len(pages) > 100
    for address, answer in pages.items():
        assert answer.status_code == 200, address
        # An answer in SQL, and a file, hold the log's own words.
        if not address.startswith(("/query", "/files/")):
            assert not re.search(r" --[a-z]|warledger [a-z]", text(answer.text)), address


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_no_page_has_a_serious_flaw(page, shared_server, ids, width, scheme):
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(color_scheme=scheme)
    things = (f"/units/{ids['Pikes']}?why=men", f"/battles/{ids['The Meadow']}", "/factions/1")
    for path in (*PAGES, *things):
        page.goto(shared_server.root + path)
        assert flaws(page) == [], path
