"""A field shows wherever a built-in value does, to those who may see it and to nobody else."""

import re

import pytest

from tests.house.books import GMWithBook, rule
from tests.web.conftest import room  # noqa: F401
from tests.web.table import Table

NOUNS = ("unit", "faction", "region", "army", "character")
# Each thing has a field for the GM, one for its owner and one for everyone.
BOOK = "".join(
    f'[fields.{noun}.{name}]\nstart = {start}\nseen-by = "{reader}"\n'
    for noun in NOUNS
    for name, start, reader in (("doom", 1, "gm"), ("stores", 2, "owner"), ("fame", 3, "everyone"))
)
BOOK += "".join(rule("doom += 1; fame += 1", name=f"Hex {noun}", of=noun) for noun in NOUNS)
BOOK += rule("men -= 2%; faction.treasury -= 7 * doom", name="Hex winter", say="{name} shivered.")
BOOK += rule("stores += 1d6", name="Foraging", seen_by="everyone")
SECRET = re.compile(
    r"doom|hex (unit|faction|region|army|character|winter)|2%(?![23][0-9A-F])", re.I
)
THINGS = dict(zip(NOUNS, ("Pikes", "Valdor", "Vale", "Host", "Ada"), strict=True))


@pytest.fixture(scope="module")
def realm(tmp_path_factory):
    """Only to be read. Valdor has met Raiders, and has never heard of Lurkers."""
    gm = GMWithBook(tmp_path_factory.mktemp("realm") / "realm.db")
    gm.play("""
        init --start 1203-11-01 --seed realm
        faction add Valdor --treasury 900000000
        faction add Karn --treasury 900000000
        region add Vale --owner Valdor
        region add Moor --owner Karn
        character add Ada --faction Valdor
        unit raise Pikes --faction Valdor --men 400 --skill 12 --free
        unit raise Raiders --faction Karn --men 300 --skill 12 --free
        unit raise Lurkers --faction Karn --men 300 --skill 12 --free
        army form Host --faction Valdor --region Vale --unit Pikes --commander Ada
        army form Band --faction Karn --region Vale --unit Raiders
    """)
    gm.imports(BOOK)
    gm.play("""
        unit set Raiders stores=987654
        faction set Karn stores=987654
        region set Moor stores=987654
        tag before
        advance --months 1
        players publish
    """)
    return gm


@pytest.mark.parametrize("noun", NOUNS)
def test_the_gm_is_shown_every_field(realm, noun):
    values = realm(f"{noun} show", THINGS[noun])["fields"]
    assert (list(values), values["doom"], values["fame"]) == (["doom", "stores", "fame"], 2, 4)
    assert re.search(r"Doom +2\n", realm.reads(f"{noun} show", THINGS[noun]))
    listed = realm("status")["armies" if noun == "army" else f"{noun}s"]
    assert listed[0]["fields"] == values


def test_lists_and_reports_have_a_column_for_each_field(realm):
    assert len(re.findall("Doom +Stores +Fame", realm.reads("status"))) == len(NOUNS)
    assert re.search("Upkeep +Doom +Stores +Fame", realm.reads("unit list"))
    assert len(re.findall(r"Doom \| Stores \| Fame", realm.told())) == len(NOUNS)


def test_a_diff_has_the_fields_that_its_reader_may_see(realm):
    def changes(*reader):
        found = realm("diff before main", *reader)
        kinds = ("units", "factions", "regions", "armies", "characters")
        return {each["name"]: each["changes"] for kind in kinds for each in found[kind]}

    assert all(changes()[thing]["doom"] == [1, 2] for thing in THINGS.values())
    known = changes("--faction", "Valdor")
    assert known["Moor"] == known["Karn"] == {"fame": [3, 4]}
    assert known["Raiders"]["fame"] == known["Ada"]["fame"] == [3, 4]
    assert "doom" not in str(known)
    assert changes("--public").keys() == {"Valdor", "Karn", "Vale", "Moor"}


def test_a_correction_says_which_fields_it_changed(worked):
    entry = worked("unit set Pikes supplies=5")["entry"]
    assert re.search(r"Pikes +supplies +5 +3 +-2", worked.reads("correct", entry, "supplies=3"))


def test_sql_has_a_column_for_each_field(worked):
    worked("advance --months 3")
    assert worked("query", "SELECT name, supplies FROM units")["rows"] == [
        ["Pikes", 1],
        ["Bows", 0],
    ]
    assert worked("query", "SELECT grain FROM factions")["rows"] == [[1]]
    for where in ("unit = 'Bows'", "unit LIKE 'Bows'"):
        months = worked("query", f"SELECT supplies, losses FROM unit_months WHERE {where}")
        assert months["rows"] == [[2, 0], [2, 5], [1, 4], [0, 4]]
    assert "supplies" in worked.reads("query --views")


def test_the_gm_s_pages_lead_from_a_field_to_its_reason(realm, room):  # noqa: F811
    client, status = room(realm), realm("status")
    for noun in NOUNS:
        folder = "armies" if noun == "army" else f"{noun}s"
        address = f"/{folder}/{status[folder][0]['id']}"
        assert client.get(address).text.count(f'id="why-doom" href="{address}?why=doom') == 1
        assert f"Hex {noun}" in client.get(address, params={"why": "doom"}).text
        assert '<option value="doom">' in client.get(f"/do/{noun}/set").text
    roster = client.get("/?sort=fields.stores&down=true").text.partition('id="roster"')[2]
    assert roster.index("Raiders") < roster.index("Pikes")


def test_nothing_that_a_player_can_reach_has_a_secret(realm, room, tmp_path):  # noqa: F811
    gm = GMWithBook(tmp_path / "copy.db")
    gm.path.write_bytes(realm.path.read_bytes())
    player, status = Table(gm, room(gm)).player("Valdor"), gm("status")
    addresses = [
        *("/", "/?sort=fields.doom", "/map", "/map/file?kind=svg", "/battles", "/errata"),
        *("/report", "/report/file", "/orders", "/api/orders", "/api/pulse", "/api/status"),
        *("/api/milestones", "/api/questions", "/api/questions/report?from=1203-11-01"),
    ]
    for folder in ("units", "factions", "regions", "armies", "characters"):
        for id in (each["id"] for each in status[folder]):
            addresses += (f"/{folder}/{id}", f"/api/units/{id}", f"/api/questions/history?id={id}")
            for field in ("stores", "men", "treasury"):
                addresses += [f"/api/questions/why?id={id}&field={field}"]
            addresses += [f"/{folder}/{id}?why=fame"]
            hidden = player.get(f"/api/questions/why?id={id}&field=doom")
            absent = player.get(f"/api/questions/why?id={id}&field=zzzz")
            assert hidden.text.replace("doom", "zzzz") == absent.text
    answers = {address: player.get(address) for address in addresses}
    assert all(answers[address].is_success for address in addresses[:15])
    for address, answer in answers.items():
        text = answer.text.replace("fields.doom", "")
        assert not SECRET.search(text), address
        assert not re.search("987,?654|Lurkers", text), address

    seen = answers["/api/status"].json()
    assert list(seen["units"][0]["fields"]) == ["stores", "fame"]
    assert [each["fields"] for each in seen["met"]] == [{"fame": 4}]
    assert [each["fields"] for each in seen["regions"]] == [{"stores": 2, "fame": 4}, {"fame": 4}]
    assert seen["other_factions"] == [{"name": "Karn", "fields": {"fame": 4}}]
    faction = answers[f"/factions/{status['factions'][0]['id']}"].text
    assert "why=stores" in faction
    assert '<td class="">Foraging</td>' in faction
    assert "It assumes average dice for Foraging." in faction


def test_nothing_that_the_gm_hands_to_a_player_has_a_secret(realm, tmp_path):
    handed = {}
    for reader in ("--faction Valdor", "--public"):
        handed[reader] = realm.reads(f"report --from 1203-11-01 {reader}")
        handed[f"follow {reader}"] = realm.reads(f"follow --once {reader}")
    for table in ("roster", "treasury", "history", "fields", "journal"):
        path = tmp_path / (f"{table}.csv" if table != "journal" else "books.journal")
        realm("export", path, "--faction", "Valdor", *["--what", table] * (table != "journal"))
        handed[table] = path.read_text(encoding="utf-8")
    for what, text in handed.items():
        assert not SECRET.search(text), what
        assert not re.search("987,?654|Lurkers", text), what
    assert "Pikes lost 8 men." in handed["--faction Valdor"]
    assert "Pikes shivered." in handed["--faction Valdor"]
    assert "stores,fame" in handed["roster"]
    assert '"unit","Raiders","fame",4' in handed["fields"]


def test_a_player_s_forecast_plays_only_the_rules_that_they_may_know(realm):
    with realm.open() as campaign:
        own = campaign.prospects(viewer=campaign.viewer("Valdor"))
        assert {(each.rule, each.things) for each in own.effects} == {("Foraging", 1)}
        by_faction = {each.name: each.effects for each in campaign.prospects().factions}
    things = {(each.rule, each.field): each.things for each in by_faction["Karn"]}
    assert things["Hex winter", "men"] == 2
