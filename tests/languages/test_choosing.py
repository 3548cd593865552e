"""Who chooses the language, and what it leaves alone."""

import re

import pytest

from ledger.campaign.games import installed_games
from ledger.locales.catalogs import language_of
from ledger.values.messages import listed, moment, plural, say
from tests.gm import GM
from tests.languages.pseudo import disguised
from tests.web.reading import send
from tests.web.table import Table
from tests.web.test_schedules import overdue

PLAY = """
    faction add Valdor --treasury 7500
    unit raise Pikes --faction Valdor --men 7500 --skill 12 --free
    advance --months 1
"""


def language_of_page(client, address="/", **options):
    return re.search('<html lang="(\\w+)"', client.get(address, **options).text)[1]


@pytest.mark.parametrize(("own", "gms"), [("it", "en"), ("en", "it")])
def test_discord_hears_the_campaigns_language_whatever_the_gm_reads(
    gm, room, hook, pseudo, own, gms
):
    gm("language", own)
    client, id = room(gm), overdue(gm)
    gm("schedule set upkeep webhook-env=WAR_HOOK")
    client.get("/language", params={"to": gms, "back": "/start"})
    html = client.get("/schedules").text
    for button in (f"test-{id}", "run"):
        send(client, html, button)
    test, summary = (post["content"] for post in hook.posts)
    worded = disguised if own == "it" else str
    assert (worded("This is a test") in test, worded("has reached") in summary) == (True, True)


def test_a_report_is_in_the_campaigns_language_unless_another_is_asked_for(new_location):
    gm = GM(new_location())
    gm("init --start 1203-01-01 --language it")
    gm.play(PLAY)
    # A fifth of the men desert.
    assert "1.500" in gm.reads("report")
    assert "1,500" in gm.reads("report --language en")
    assert "1.500" in gm.reads("why Pikes men")
    assert "6,000" in gm.reads("status")
    gm("language en")
    gm("undo")
    assert "7,500" in gm.reads("why Pikes men")
    assert "7.500" in gm.reads("why Pikes men --language pt-BR")


def test_the_events_and_the_json_are_the_same_in_any_language():
    logs = []
    for name in ("en", "it"):
        gm = GM(f"{name}.db")
        gm("init --start 1203-01-01 --seed same --language", name)
        logs.append([gm.play(PLAY), gm("why Pikes men")])
    assert logs[0] == logs[1]


@pytest.mark.parametrize(
    "line", ["language de", "report --language de", "players invite --public --language de"]
)
def test_an_unknown_language_is_refused_with_the_known_ones(gm, line):
    assert 'must be en, it or pt, not "de"' in gm.is_refused(line)


def test_a_page_follows_the_reader_then_the_link_then_the_campaign_then_the_browser(room, valdor):
    table = Table(valdor, room(valdor))
    spectator = table.holding(valdor("players invite --public")["token"])
    player = table.holding(valdor("players invite Valdor --language pt")["token"])
    assert language_of_page(spectator) == "en"
    spectator.headers["Accept-Language"] = "de-DE,pt-BR;q=0.9,en;q=0.8"
    assert language_of_page(spectator) == "pt"
    valdor("language it")
    assert [language_of_page(each) for each in (spectator, player, table.client)] == [
        "it",
        "pt",
        "it",
    ]
    assert language_of_page(player, "/language?to=en&back=/report") == "en"
    assert [language_of_page(each) for each in (player, spectator)] == ["en", "it"]
    assert language_of_page(player, "/language") == "pt"
    assert language_of_page(player, "/units/999") == "pt"


def test_the_switch_leads_to_no_other_site(room, valdor):
    answer = room(valdor).get("/language?to=it&back=//example.org", follow_redirects=False)
    assert answer.headers["location"] == "/"


def test_numbers_lists_and_times_follow_the_language():
    italian = installed_games().language("it")
    assert italian.word(say("{a:,.1f}", 1234567.5)) == "1.234.567,5"
    assert italian.word(listed(["A", "B", "C"], "or")) == "A, B o C"
    sunday = moment("2030-01-06T18:00+00:00", with_weekday=True)
    assert sunday == "Sunday 2030-01-06 18:00 UTC"
    assert italian.word(sunday) == "domenica 6 gennaio 2030, 18:00 UTC"


@pytest.mark.parametrize(
    ("code", "typed", "plain"),
    [
        *[("it", "7.500", "7500"), ("it", "9,4", "9.4"), ("it", "-=1.234,5", "-=1234.5")],
        *[("it", "9.4", "9.4"), ("it", "0.500", "0.500"), ("pt", "12,5%", "12.5%")],
        *[("en", "7,500", "7500"), ("en", "7.500", "7.500"), ("en", "7,5", "7,5")],
    ],
)
def test_a_number_is_read_as_its_language_shows_it(code, typed, plain):
    assert installed_games().language(code).in_plain_digits(typed) == plain


def test_a_missing_or_spoilt_translation_is_said_in_english(tmp_path):
    (tmp_path / "it.po").write_text(
        """
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\nContent-Type: text/plain; charset=utf-8\\n"

msgid "{unit} rests."
msgstr "{unit} riposa."

msgid "{unit} marches."
msgstr "{reparto} marcia."

msgid "{unit} waits."
msgstr "{unit aspetta."

msgid "a day"
msgid_plural "{days} days"
msgstr[0] "un giorno"
msgstr[1] "{days} giorni"
""",
        encoding="utf-8",
    )
    italian = language_of("it", (tmp_path,))
    verbs = ("{unit} rests.", "{unit} marches.", "{unit} waits.", "{unit} flees.")
    said = [italian.word(say(each, "Pikes")) for each in verbs]
    assert said == ["Pikes riposa.", "Pikes marches.", "Pikes waits.", "Pikes flees."]
    days = [italian.word(plural(n, "a day", "{days} days", n)) for n in (0, 1, 2)]
    assert days == ["0 giorni", "un giorno", "2 giorni"]
