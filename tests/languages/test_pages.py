"""Pages, previews and refusals are shown in a language with no Latin letter, and none is left."""

import re
from importlib.resources import files
from urllib.parse import parse_qsl

import pytest

from ledger.campaign.games import installed_games
from ledger.web import rendering
from ledger.web.places import every_place, form_address
from tests.languages import pseudo as pseudo_module
from tests.languages.pseudo import CODE, disguised, english_on, words_in
from tests.languages.test_reading import UNMAPPED
from tests.table import table as tables
from tests.table.moves import MOVES
from tests.table.moves_languages import change_the_language
from tests.table.pages import Page
from tests.table.playing import laid_table, take_a_step
from tests.web.reading import crawl
from tests.web.war import entry_of

# The names of programs and formats.
PRODUCTS = ("Warledger", "Markdown", "Discord", "BBCode", "HTML", "CSV", "SQL", "UTC")
# What the two campaigns and the table's moves call things that have no page of their own.
WRITTEN = (
    *("main", "a traitor's doing", "Name", "human", "elf", "undead", "the Pact", "war.db"),
    *("Leadership", "Weapon", "leadership", "weapon", "Quillon", "the GM", "player of"),
    *("general", "General", "special"),
)
PROSE = ("text", "tell", "sheet", "effect")
# Keys of rolls, and whatever is quoted, and house rules with their values.
TO_BE_TYPED = r'\S+/\S+|"[^"]*"|' + disguised("House rule") + r":.*?\)\."
AS_A_SCRIPT = {"Accept": "application/json"}


def _words_of_orders(code):
    return words_in((files("ledger.games.last_war.vocabulary") / f"{code}.toml").read_text("utf-8"))


class Reader:
    """Reads every answer, and keeps the English in it."""

    def __init__(self):
        self.found, self.answers, self.typed = {}, 0, set(WRITTEN)

    def __call__(self, answer):
        answer.read()
        if "urlencoded" in answer.request.headers.get("content-type", ""):
            sent = parse_qsl(answer.request.content.decode())
            self.typed.update(
                it for box, text in sent if box in PROSE for it in re.split("\n|: ", text)
            )
        kind, path = answer.headers.get("content-type", ""), answer.url.path
        if path.startswith("/api/") or "content-disposition" in answer.headers:
            return
        pieces = [answer.text] if "text/" in kind else []
        if "json" in kind and isinstance(parts := answer.json(), dict):
            pieces = filter(None, map(parts.get, ("html", "part")))
        for piece in pieces:
            self.answers += 1
            self.found |= dict.fromkeys(english_on(piece, set()), path)

    def learn_names(self, campaign):
        world = campaign.world()
        self.typed.update([world.name, *world.names.values(), *campaign.timeline_names()])
        # The map breaks a name into lines.
        self.typed.update(word for each in world.regions.values() for word in each.name.split())

    def english(self):
        games = installed_games()
        names = {*self.typed, *PRODUCTS, *(games.title_of(game.name) for game in games)} - {""}
        names |= {"smallest-unit", *UNMAPPED, "IND", "PV", "PA"}
        names |= {spelt for game in games for spelt in (game.name, game.name.capitalize())}
        longest_first = map(re.escape, sorted(names, key=len, reverse=True))
        typed = re.compile(rf"{TO_BE_TYPED}|(?<!\w)(?:{'|'.join(longest_first)})(?!\w)")
        # Orders are spelt in the real language, which has its words in no catalog.
        italian = _words_of_orders(CODE) - _words_of_orders("en")
        left = ((text, words_in(typed.sub("", text)) - italian) for text in self.found)
        return [f"{self.found[text]} {sorted(words)} {text[:150]}" for text, words in left if words]


@pytest.fixture
def read(room, war, pseudo):
    """A client, and a call that gives the English that it has been shown."""
    war("language", CODE)
    client, reader = room(war), Reader()
    client.event_hooks["response"].append(reader)
    client.headers["Accept-Language"] = CODE
    with war.open() as campaign:
        reader.learn_names(campaign)
    return client, reader.english


def test_no_page_holds_english(read):
    client, english = read
    assert len(crawl(client, "/", "/start", "/?as=Valdor", "/empire", each_kind=1)) > 100
    assert not english(), "\n".join(english())


def test_no_form_holds_english_and_nor_does_its_refusal(read):
    client, english = read
    for words, place in every_place().items():
        if place.address == form_address(words):
            form = Page(client.get(place.address).text).form("command")
            if form:
                client.post(form.action, data=form.data() | {"dry_run": "yes"}, headers=AS_A_SCRIPT)
    for address in ("/nowhere", "/units/x", "/dice?years=0", "/enter"):
        client.get(address)
    client.get("/", headers={"Authorization": "Bearer no"})
    assert not english(), "\n".join(english())


def test_a_message_that_was_never_marked_is_found(read, monkeypatch):
    client, english = read
    known = pseudo_module._known() - {"Narrow it down"}
    monkeypatch.setattr(pseudo_module, "_known", lambda: known)
    rendering.templates_in.cache_clear()
    client.get("/log")
    rendering.templates_in.cache_clear()
    assert english() == ["/log ['down', 'it', 'narrow'] Narrow it down"]


def test_a_whole_table_meets_no_english(pseudo, monkeypatch, tmp_path):
    monkeypatch.setattr(tables, "WATCHERS", [*tables.WATCHERS, reader := Reader()])
    monkeypatch.delitem(MOVES, change_the_language)
    with laid_table(1, "table.db", tmp_path) as (table, _):
        table.campaign.execute(table.campaign.actions()["language"](language=CODE))
        for _ in range(20):
            reader.learn_names(table.campaign)
            take_a_step(table)
            table.seat_everyone()
        for faction in table.seated()[:1]:
            crawl(table.player(faction), "/", each_kind=1)
        assert reader.answers > 100
        reader.learn_names(table.campaign)
        left = reader.english()
    assert not left, "\n".join(left)


@pytest.mark.parametrize("game", ["gurps", "mahar", "empire", "chronicle", "last-war"])
def test_no_games_battle_holds_english(read, game):
    client, english = read
    battle = {"name": "Name", "attacker": "Pikes", "defender": "Guard", "system": game, "runs": 2}
    for address in ("/battles/forecast", "/battles/keys"):
        client.post(address, data=battle, headers=AS_A_SCRIPT)
    client.post("/battles/new", data=battle | {"stepwise": "yes"})
    assert not english(), "\n".join(english())


def test_no_preview_of_an_import_or_a_correction_holds_english(read):
    client, english = read
    roster = {"file": ("Name.csv", b"Name,Valdor\nName,7\n")}
    client.post("/do/import", data={"dry_run": "yes"}, files=roster, headers=AS_A_SCRIPT)
    form = Page(client.get(f"/entries/{entry_of('unit raise Pikes')}").text).form("correct")
    for men in (5, 600):
        typed = form.type(men=men).data() | {"dry_run": "yes"}
        client.post(form.action, data=typed, headers=AS_A_SCRIPT)
    client.post("/empire", data={"test": "combat", "unit-0": "Pikes", "unit-1": "Guard"})
    assert not english(), "\n".join(english())
