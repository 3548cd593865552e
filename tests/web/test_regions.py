"""A region's page, the table of regions, and the ways that lead to the map."""

import re

import pytest

from tests.web.reading import link, part, rows, text


@pytest.fixture
def things(war):
    with war.open() as campaign:
        return {each.reference: each.id for each in campaign.find()}


def shown_at(client, address):
    return [
        int(id)
        for id in re.findall(r"\d+", re.search('data-shown="(.*?)"', client.get(address).text)[1])
    ]


def test_find_and_each_page_lead_to_the_thing_on_the_map(war, room):
    war.play("""
        army form Watch --faction Karsk --region Keep --unit Guard
        battle record Sally --loss Bows=1 --loss Guard=1 --winner Karsk
        army move Watch Farhold
    """)
    client = room(war)
    with war.open() as campaign:
        ids = {each.reference: each.id for each in campaign.find()}
    for folder, name, region in (
        ("regions", "Vale", "Vale"),
        ("armies", "Watch", "Farhold"),
        ("battles", "Sally", "Keep"),
    ):
        for page in (f"/{folder}/{ids[name]}", f"/search?q={name}"):
            address = link(client.get(page).text, "Show on the map")
            assert shown_at(client, address) == [ids[region]]
    assert "Show on the map" not in client.get(f"/battles/{ids['The Meadow']}").text


def test_the_map_shows_a_reader_nothing_whose_place_is_another_s_secret(client, things):
    for secret in ("Shadow Host", "Hidden Lancers"):
        assert shown_at(client, f"/map?as=Karsk&show={things[secret]}") == [things["Farhold"]]
        for reader in ("Valdor", "public"):
            assert shown_at(client, f"/map?as={reader}&show={things[secret]}") == []
    assert shown_at(client, f"/map?show={10**30}") == []


@pytest.mark.parametrize("reader", ["Valdor", "public"])
def test_another_s_region_shows_what_is_public_and_depends_on_no_secret(war, room, things, reader):
    def seen(region):
        html = client.get(f"/regions/{things[region]}?as={reader}&why=income").text
        return part(html, "view")

    client = room(war)
    before = seen("Keep"), seen("Farhold")
    assert "Keep Land of Karsk besieged by Valdor City 1" in text(before[0])
    assert "It borders Vale , Farhold" in text(before[0])
    assert ("Armies here" in before[0]) == (reader == "Valdor")
    war.play("""
        region set Farhold population=9 income=777 food=3 barracks=2 granary=yes
        unit set "Hidden Lancers" men=50
    """)
    assert (seen("Keep"), seen("Farhold")) == before


def test_the_table_of_regions_sorts_and_filters(client):
    def listed(query):
        return [row[0] for row in rows(client.get(f"/map?{query}").text, "regions")]

    assert listed("sort=name") == ["Farhold", "Keep", "Vale"]
    assert listed("sort=city") == listed("sort=city&down=true") == ["Keep", "Vale", "Farhold"]
    assert listed("sort=population&down=true")[0] == "Farhold"
    assert listed("sort=population&down=true&as=Valdor") == ["Vale", "Keep", "Farhold"]
    assert listed("owner=Karsk&sort=name&down=true") == ["Keep", "Farhold"]
    assert (listed("only=cities"), listed("find=HOLD")) == (["Keep"], ["Farhold"])
    assert listed("only=seas") == ["No region matches."]


def test_a_new_owner_is_told_a_region_s_income_and_why_half_is_paid(war, room, things):
    war.play("""
        region set Farhold income=300
        region set Farhold income=1000
        region set Farhold owner=Valdor
        ruling region Farhold --ravaged 2
    """)
    client = room(war)
    page = client.get(f"/regions/{things['Farhold']}?as=Valdor&why=income").text
    halved = "While it is ravaged, what it pays falls to 500 a month."
    assert text(part(page, "shortfall")) == halved
    reason = text(part(page, "reason"))
    assert "income 1,000 It stood so when Farhold became yours." in reason
    assert (halved in reason, "300" in reason) == (True, False)
    revenue = client.get(f"/factions/{things['Valdor']}?as=Valdor&why=revenue").text
    assert "Farhold (ravaged) 500" in text(part(revenue, "reason"))
