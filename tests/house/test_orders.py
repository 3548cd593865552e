"""The book's orders, and the realm of the manual."""

from pathlib import Path

import pytest

from ledger.campaign.games import installed_games
from tests.house.realms import REALM

GATES = "order/1203/valdor/spy/gates"
BRIBE = """
[fields.army.loyalty]
start = 3

[orders.bribe]
for = "army"
whose = "foreign"
price = 1000
when = "loyalty < 3"
do = ["loyalty -= 1"]

[orders.feast]
words = "raise spirits"
for = "unit"
actions = 0.5
price = "men * 2"
when = "morale < 6"
do = ["morale += 1"]
"""


@pytest.fixture
def ruled(realm):
    realm.imports(REALM)
    return realm


def test_the_manual_has_the_book_that_is_shipped():
    assert REALM in (Path(__file__).parents[2] / "docs/gm/house-orders.md").read_text("utf-8")


def test_research_is_priced_carried_out_and_reported(ruled):
    assert "1  research  (price: 1,200,000)" in ruled.reads("orders template Valdor")
    check = ruled.check("research|ricerca")
    assert ([order.price for order in check.orders], check.cost) == ([1_200_000, 1_300_000], 2)
    story = ruled.turn(Valdor="research|defend Host|ricerca")
    assert [each.amount for each in story.of("BookOrderGiven")] == [-1_200_000, -1_300_000]
    assert ruled.state().tech == 14
    assert ruled.value("Valdor", "income") == 0
    told = ruled.told("Valdor")
    assert 'Order 3, "research", was carried out. Valdor paid 1,300,000 for "research".' in told
    assert "The scholars of Valdor reached tech 14." in told
    assert "scholars" not in ruled.told("Karsk")
    assert "100000 * tech: 100000 * 13" in ruled.reads("why Valdor treasury")
    assert "tech" in ruled.reads("query", "select field from rule_effects where rule = 'research'")
    ruled("verify")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1. Research (1)", ["research"]),
        ("We study.", ["research"]),
        ("spy: keep", ["spy Keep"]),
        ("Send a spy to Keep.", ["spy Keep"]),
        ("We spy on Keep and Haven, then research.", ["spy Keep", "spy Haven", "research"]),
        ("Spiamo Keep", ["spy Keep"]),
        ("send Ilmar: 500", ["send Ilmar: 500"]),
    ],
)
def test_they_are_read_as_a_list_and_as_sentences(ruled, written, read):
    check = ruled.check(written)
    assert ([order.text for order in check.orders], check.faults) == (read, [])


def test_a_word_in_portuguese_is_conjugated_and_the_books_name_is_never_translated(realm):
    realm.imports(
        '[orders."send envoy"]\nwords = "sondar"\nfor = "region"\nwhose = "any"\nsay = "Done."'
    )
    (order,) = realm.check("Sondamos a cidade de Keep").orders
    assert order.text == installed_games().language("pt").word(order.text) == "send envoy Keep"


@pytest.mark.parametrize(
    ("orders", "fault"),
    [
        ("spy Vale", "only for what is foreign"),
        ("spy Moor", "It needs city > 0"),
        ("reserch", 'Did you mean "research"?'),
        ("spy", "Write: spy REGION"),
        ("research Keep", "has no place in this order"),
        ("spy Keep if Karsk attacks", "depends on something"),
        ("|".join(["research"] * 7), "The sheet costs 7 actions"),
    ],
)
def test_a_check_finds_their_faults(ruled, orders, fault):
    assert fault in ruled.faults(orders)


def test_the_picker_offers_what_can_be_given(ruled):
    draft = ruled.campaign.draft_orders("", faction="Valdor", subject="house")
    offers = {offer.action: [blank.choices for blank in offer.blanks] for offer in draft.offers}
    cities = {"Keep": "Keep, for 150,000", "Haven": "Haven, for 50,000"}
    assert offers == {"research": [], "spy": [cities]}


@pytest.mark.parametrize(("roll", "holder"), [(5, "Valdor"), (4, "Karsk")])
@pytest.mark.parametrize("act", ["besiege", "assault"])
def test_a_spy_may_open_the_gates(ruled, roll, holder, act):
    ruled.muster("Van", "Valdor", "Keep", 2_000)
    ruled.submit(Valdor=f"spy Keep|{act} Van")
    ruled.roll(GATES, roll)
    if (roll, act) == (4, "besiege"):
        ruled.roll("siege/1203/keep", 1)
    ruled.turn()
    assert ruled.region("Keep").holder == holder
    for faction in ("Valdor", "Karsk"):
        assert ("A traitor opened the gates of Keep." in ruled.told(faction)) == (roll == 5)
    assert "Valdor paid" not in ruled.told("Karsk")


def test_the_gates_open_to_a_siege_under_way(ruled):
    ruled.put("Host", "Keep")
    ruled("siege begin Host")
    ruled.submit(Valdor="spy Keep")
    ruled.roll(GATES, 6)
    story = ruled.turn()
    assert (ruled.region("Keep").holder, story.of("SiegeRolled")) == ("Valdor", [])


def test_what_is_hidden_is_tested_only_in_the_turn(realm):
    realm.imports(BRIBE)
    checks = [str(realm.check(f"bribe {name}")).replace(name, "") for name in ("Horde", "Ghost")]
    assert checks[0] == checks[1]
    story = realm.preview(Valdor="Bribe the Horde.|bribe Ghost")
    assert story.skipped == ["What it needs was not so"] * 2
    assert story.of("BookOrderGiven") == []
    realm("army set Horde loyalty=2")
    realm.turn()
    assert realm.value("Horde", "loyalty") == 1
    assert "loyalty" not in realm.told("Valdor")


def test_an_order_for_a_unit_shares_a_verb_with_the_game(realm):
    realm.imports(BRIBE)
    check = realm.check("raise spirits: Pikes")
    assert (check.cost, check.price) == (0.5, 40_000)
    assert "It needs morale < 6" in realm.faults("feast Pikes|feast Pikes")
    assert "Axes" not in realm.faults("feast Axis")
    realm.turn(Valdor="Pikes feast.")
    realm.has("Pikes", morale=6)


def test_a_waiting_order_that_a_later_book_lacks_is_refused(ruled):
    ruled.submit(Valdor="research|defend Host")
    ruled.imports("# Nothing.")
    assert ruled.campaign.turn_status().sheets[0].cost == 1
    assert ruled.turn().skipped == ["The house book no longer has that order"]
    assert '"research", failed' in ruled.told("Valdor")


@pytest.mark.parametrize(("how", "tech"), [("--refight", 15), ("--keep-outcomes", 13)])
def test_a_mended_book_changes_what_they_did_unless_outcomes_are_kept(ruled, how, tech):
    ruled.turn(Valdor="research")
    entry = ruled.events("BookImported")[0]["entry"]
    ruled("correct", entry, "--book", ruled.file(REALM.replace("+= 1", "+= 3")), how)
    assert ruled.state().tech == tech


@pytest.mark.parametrize(("how", "tech"), [("--refight", 12), ("--keep-outcomes", 13)])
def test_a_book_may_be_corrected_to_one_without_them(ruled, how, tech):
    ruled.turn(Valdor="research|defend Host")
    ruled("correct", ruled.events("BookImported")[0]["entry"], "--book", ruled.file("#\n"), how)
    assert ruled.state().tech == tech
    assert "research" in ruled.told("Valdor")


def test_a_field_of_the_book_stands_before_the_states_value_of_that_name(realm):
    realm.imports(REALM + "[fields.faction.tech]\nstart = 2")
    realm.turn(Valdor="research")
    assert (realm.value("Valdor", "tech"), realm.state().tech) == (3, 12)


def test_a_what_ifs_orders_are_merged(realm):
    realm.play("timeline fork b \n timeline switch b")
    realm.imports(BRIBE)
    realm.enlist("Host", "New", 100)
    realm.turn(Valdor="feast New")
    realm.play("timeline switch main \n unit raise Other --faction Valdor --men 50 --skill 10")
    realm("timeline merge b")
    assert [realm.unit(name)["morale"] for name in ("New", "Other")] == [6, 5]


@pytest.mark.parametrize(
    ("book", "fault"),
    [
        ('[orders.spy]\nfor = "region"\nwhose = "any"\nprice = "food"', "Line 4: A price"),
        ('[orders.spy]\nprice = "1d6"', "Line 2: A price rolls no dice"),
        ('[fields.faction.x]\nseen-by = "gm"\n[orders.spy]\nprice = "x"', "Line 4: A price"),
        ('[orders.a]\n[orders.b]\nwords = ["A"]', 'Line 3: "A" gives the order a already'),
        ('[orders."1: x"]', "cannot give an order"),
        ("[orders.spy]\naction = 1", '"actions"'),
        ("[orders.spy]\nactions = nan", "Line 2"),
        ('[orders.spy]\ndo = ["actor.tresury -= 1"]', '"treasury"'),
    ],
)
def test_a_faulty_order_is_refused(company, book, fault):
    assert fault in company.is_refused("rule import", company.file(book))
