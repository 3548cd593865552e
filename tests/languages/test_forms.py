"""What a form shows can be typed back, and a language is chosen in the browser."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from ledger.campaign.games import installed_games
from ledger.web import declared_words as words
from tests.languages.test_choosing import language_of_page
from tests.table.pages import Page


def form_at(client, address, id="command"):
    return Page(client.get(address).text).form(id)


def send(client, form, **typed):
    data = form.type(**typed).data()
    return client.post(form.action, data=data, headers={"Accept": "application/json"}).json()


@pytest.fixture
def client(room, valdor):
    valdor("language it")
    return room(valdor)


@pytest.mark.parametrize(
    ("code", "men", "skill"), [("it", "7.500", "9,375"), ("en", "7,500", "9.375")]
)
def test_a_form_is_read_in_its_own_language_whatever_is_chosen_since(
    client, valdor, code, men, skill
):
    form = form_at(client, f"/do/unit/set?unit=Pikes&language={code}")
    client.get("/language?to=en" if code == "it" else "/language?to=it")
    assert "goto" in send(client, form, men=men, skill=skill)
    assert (valdor.unit("Pikes")["men"], valdor.unit("Pikes")["skill"]) == (7500, 9.375)


def test_an_adjustment_and_a_pair_are_read_in_the_language(client, valdor):
    form = form_at(client, "/do/unit/set?unit=Pikes")
    send(client, form, men="1.000", **{"men.sign": "+="})
    form = form_at(client, "/do/battle/record?name=Ford&winner=Valdor")
    assert "goto" in send(client, form, loss="Pikes", **{"loss.value": "1.200"})
    assert valdor.unit("Pikes")["men"] == 500 + 1000 - 1200


def test_a_correction_leaves_alone_the_boxes_that_were_not_touched(client, valdor):
    entry = valdor("unit raise 1.500 --faction Valdor --men 10 --skill 9.375 --free")["entry"]
    form = form_at(client, f"/entries/{entry}", "correct")
    assert (form.box("skill").value, form.box("name").value) == ("9,375", "1.500")
    assert "goto" in send(client, form, men="2.000")
    assert (valdor.unit("1.500")["men"], valdor.unit("1.500")["skill"]) == (2000, 9.375)


def test_a_setting_is_a_number_in_the_language_but_a_formula_is_not(client, valdor):
    form = form_at(client, "/do/rule/set?name=damage-scale&value=0.125")
    assert form.box("value").value == "0,125"
    assert "goto" in send(client, form)
    form = form_at(client, "/do/rule/apply?for=unit")
    assert "goto" in send(client, form, effect="men += 1.500 * 2")
    assert valdor.unit("Pikes")["men"] == 503
    with valdor.open() as campaign:
        assert campaign.world().house_rules["damage-scale"] == "0.125"


def test_a_form_that_only_asks_is_read_in_its_language(client):
    page = client.get("/factions/1?year=1.203&language=it").text
    assert re.search('name="year"[^>]* value="1203"', page)
    assert client.get("/factions/1?year=1.203&language=en").status_code == 400


def test_a_campaign_and_a_link_are_given_a_language_in_the_browser(client, valdor):
    assert "html" in send(client, form_at(client, "/players", "invite"), language_="pt")
    assert valdor("players list")["links"][0]["language"] == "pt"
    assert 'class="pill" lang="pt"' in client.get("/players").text
    send(client, form_at(client, "/players", "language"), language_="")
    assert language_of_page(client) == "en"
    begun = send(client, form_at(client, "/start", "new"), start="1203-01-01", language_="pt")
    assert language_of_page(client, begun["goto"]) == "pt"


def test_the_switch_keeps_the_viewer_and_has_a_way_back(client):
    def switches(page):
        return list(map(unescape, re.findall('href="(/language[^"]*)"', page.text)))

    english, *others = switches(client.get("/map?as=public"))
    page = client.get(english)
    assert (page.url.params["as"], len(others)) == ("public", 2)
    assert '<html lang="en"' in page.text
    assert language_of_page(client, switches(page)[3]) == "it"


def test_a_house_books_field_is_not_translated_though_it_is_a_term(
    client, valdor, pseudo, tmp_path
):
    (book := tmp_path / "book.toml").write_text("[fields.faction.morale]\nstart = 3\n")
    valdor("rule import", book)
    for address in ("/", "/factions/1"):
        assert ">Morale<" in client.get(address).text


def test_a_game_ships_a_catalog_in_any_folder(client, tmp_path, monkeypatch):
    game = next(each for each in installed_games() if each.name == "empire")
    title = words.title_of(next(iter(game.commands())))
    (tmp_path / "it.po").write_text(
        f'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
        f'msgid "{title.parts[0]}"\nmsgstr "Dal suo catalogo"\n'
    )
    monkeypatch.setattr(type(game), "locales", tmp_path)
    kind = next(iter(game.commands())).kind
    assert "<h1>Dal suo catalogo</h1>" in client.get(f"/do/{kind.replace(' ', '/')}").text


def test_a_form_that_asks_with_numbers_does_not_hold_its_page_to_a_language(client):
    client.get("/language?to=pt")
    form = client.get("/factions/1").text.split('<form id="year"')[1].split("</form>")[0]
    hidden = re.findall('type="hidden" name="([^"]*)" value="([^"]*)"', form)
    asked = urlencode([*hidden, ("year", "1.203")])
    assert client.get(f"/factions/1?{asked}").status_code == 200
    client.get("/language")
    assert language_of_page(client, f"/factions/1?{asked}") == "it"
