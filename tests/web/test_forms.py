"""Each form does what the command line does."""

import re
import shutil
from urllib.parse import urlsplit

import pytest

from ledger import Campaign
from ledger.web.places import CommandPlace, every_place
from scripts.reference import every_command
from tests.gm import GM
from tests.web.reading import part, send, text
from tests.web.war import TODAY, entry_of

LOSSES = {"loss": ["Pikes", "", "Guard"], "loss.value": ["20", "", "30"], "routed": "Guard"}
FORMS = [
    ("/", "advance", {"months": 2}, "advance --months 2"),
    ("/map", "advance", {"days": 3}, "advance --days 3"),
    ("/", "undo", {}, "undo"),
    ("/?at=1203-02-15", "rewind", {}, "rewind 1203-02-15"),
    ("PIKES", "recruit", {"men": 50}, "unit recruit Pikes --men 50"),
    ("PIKES", "repair", {}, "unit repair Pikes"),
    ("/do/unit/train", "command", {"unit": "Pikes", "trainer": ["Drillmaster", "Sergeant"], "months": 2}, "unit train Pikes --trainer Drillmaster --trainer Sergeant --months 2"),
    ("/do/battle/record", "command", {"name": "Dusk", "winner": "Valdor", **LOSSES}, "battle record Dusk --loss Pikes=20 --loss Guard=30 --routed Guard --winner Valdor"),
    ("/do/character/set", "command", {"character": "Sergeant", "skill": ["riding", "leadership"], "skill.sign": ["", "+="], "skill.value": ["3", "2"]}, "character set Sergeant riding=3 leadership+=2"),
    ("/do/faction/credit?at=1203-02-15", "insertion", {"faction": "Morvane", "amount": 10**6}, "correct 1203-02-15 --insert 'faction credit Morvane 1000000'"),
    (f"/entries/{entry_of('battle record')}", "correct", {"drop_entry": "yes"}, f"correct {entry_of('battle record')} --drop"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("path", "form", "typed", "command"), FORMS, ids=[each[3] for each in FORMS]
)
def test_a_form_is_its_command(room, any_war, fought, ids, path, form, typed, command):
    twin, before = GM(shutil.copyfile(fought.path, "twin.db")), any_war.world()
    twin(command)
    client = room(any_war)
    html = client.get(path.replace("PIKES", f"/units/{ids['Pikes']}")).text
    assert any_war.world() == before
    assert send(client, html, form, **typed).status_code == 200
    assert any_war.world() == twin.world() != before


def test_every_command_has_a_form_or_a_page(client, war):
    """`run` and `serve` are the terminal itself."""
    commands = {words for words, _ in every_command()} - {"run", "serve"}
    assert commands - set(every_place()) == set()
    war.play("timeline fork peace \n advance --years 1")
    assert {words for words in commands if not is_done_there(client, words)} == set()


def is_done_there(client, words):
    """Its own form, which is sent to its own address, or the very part of a page that is for it."""
    address, place = f"/do/{words.replace(' ', '/')}", urlsplit(every_place()[words].address)
    answer = client.get(address)
    if answer.status_code != 200 or answer.url.path != place.path or place.path == "/search":
        return False
    if place.path == address:
        return bool(re.search(rf'<form[^>]* action="{address}[?"]', answer.text))
    return not place.fragment or f'id="{place.fragment}"' in answer.text


@pytest.mark.parametrize("address", ["/search?noun=unit", "/files#nowhere"])
def test_a_search_or_a_missing_part_is_no_place_for_a_command(client, monkeypatch, address):
    monkeypatch.setitem(every_place(), "verify", CommandPlace("Check", address))
    assert not is_done_there(client, "verify")


def test_a_form_asks_for_every_field_of_its_command(client):
    for words, model in Campaign.commands().items():
        html = client.get(f"/do/{words.replace(' ', '/')}").text
        assert not re.search(r" --[a-z]|warledger [a-z]", text(html)), words
        boxes = html.count("data-field=") + html.count('<select name="inner"')
        assert boxes == len(model.parameters()) + len(["why"]), words


def test_training_is_stopped_and_an_undo_is_redone(client, war, ids):
    war("unit train Bows --trainer Sergeant")
    answer = send(client, client.get(f"/units/{ids['Bows']}").text, "train")
    war.has("Bows", trainers=[])
    assert "Undo Unit train Bows stop" in text(part(answer.text, "undo"))
    answer = send(client, answer.text, "undo")
    assert "Undone: Unit train Bows stop" in text(answer.text)
    send(client, answer.text, "redo")
    war.has("Bows", trainers=[])


def test_a_form_sent_twice_writes_once_and_says_the_same(client, war):
    html = client.get("/").text
    for _ in range(2):
        assert "Done: Advance" in text(send(client, html, "advance", months=1).text)
    assert war.date() == "1203-05-01"


def test_a_fork_is_played_on_without_touching_main(client, war):
    answer = send(client, client.get("/timelines?at=1203-02-09").text, "fork", name="a & b")
    send(client, answer.text, "advance", days=1)
    assert war("status --at", "a & b")["date"] == "1203-02-10"
    assert (war.date(), war("status")["timeline"]) == (TODAY, "main")


def test_the_next_page_tells_what_happened_and_any_warning(client, war, ids):
    answer = send(client, client.get("/map").text, "advance", months=1)
    assert answer.url.path == "/map"
    assert "Rabble went unpaid and 10 men deserted" in answer.text
    html = client.get("/do/unit/recruit").text
    answer = send(client, html, "command", unit="Bows", men=100, skill=30)
    war("undo")
    (warning,) = war("unit recruit Bows --men 100 --skill 30")["warnings"]
    assert warning in text(answer.text)


@pytest.mark.parametrize("meanwhile", ["advance --days 1", "timeline switch peace"])
def test_a_stale_form_writes_nothing(client, war, meanwhile):
    war("timeline fork peace")
    html = client.get("/").text
    last = war(meanwhile)["entry"]
    for form, typed in (("advance", {"days": 1}), ("undo", {})):
        answer = send(client, html, form, **typed)
        assert (answer.status_code, "Nothing was written" in answer.text) == (409, True)
    assert war("verify")["entries"] == last


def test_a_refusal_gives_its_cause_and_writes_nothing(client, war):
    html, before = client.get("/do/battle/record").text, war.world()
    for unit, lost, cause in (("Pikes", 451, "only 450 fit men"), ("Pykes", 1, 'mean "Pikes"')):
        answer = send(client, html, "command", name="Dusk", loss=unit, **{"loss.value": lost})
        assert answer.is_client_error
        assert cause in text(answer.text)
    assert war.world() == before


def test_a_form_never_leads_to_another_site(client):
    client.follow_redirects = False
    for back in ("//elsewhere.invalid", "http://elsewhere.invalid", "/\\elsewhere"):
        answer = send(client, client.get("/").text, "advance", days=1, back=back)
        assert answer.headers["location"].startswith("/?")


def test_a_battle_s_dice_are_listed_before_it_is_fought(client, war):
    before, sides = war.world(), {"name": "Dusk", "attacker": "Pikes", "defender": "Guard"}
    answer = client.post("/battles/keys", data=sides)
    assert f"battle/{TODAY}/dusk/1/first" in answer.text
    assert war.world() == before
