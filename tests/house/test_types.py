"""The book's troop types."""

import pytest

from tests.house.realms import DRAGON

EMBER = "unit raise Ember --faction Valdor --men 2 --skill 10 --type dragon"
RAISE = "raise Ember: 1 dragon, in Vale"


def test_the_gm_raises_one_at_its_price_and_it_is_paid_its_upkeep(company):
    company.imports(DRAGON)
    company.play("unit disband Pikes \n unit disband Bows")
    company(EMBER, "--mount", 1)
    company("advance --months 1")
    assert company.treasury() == 900_000_000 - 2 * 5_000_000 - 2 * 40_000
    company.has("Ember", upkeep=80_000, can_fight=True)
    assert "upkeep 40,000 × 2 on the roll" in company.reads("why Ember upkeep")
    assert "upkeep 40,000 × 2 on the roll" in company.reads("why Valdor treasury")
    company("unit split Ember --men 1 --name Ash")
    company("verify")


def test_the_smallest_size_counts_what_each_is_worth(company):
    company.imports("[types.ogre]\ncounts-as = 3")
    ogres = "unit raise Ogres --faction Valdor --skill 10 --type ogre --men"
    assert "at least 4" in company.is_refused(ogres, 3)
    company(ogres, 4)


def test_it_shoots_if_its_like_does(company):
    company.imports('[types.elves]\nlike = "archers"')
    company("unit raise Elves --faction Valdor --men 50 --skill 12 --type elves")
    assert company.unit("Elves")["attack"] == company.unit("Bows")["attack"] == 5


def test_a_book_that_drops_a_type_leaves_its_units_as_they_were(company):
    company.imports(DRAGON)
    company(EMBER)
    for _ in range(2):
        assert "Units of dragon keep their values" in str(company.imports("# Nothing."))
    company.has("Ember", type="dragon", upkeep=80_000, can_fight=True)


@pytest.mark.parametrize(
    ("book", "fault"),
    [
        ('[types.wyrm]\nlike = "cavalery"', 'Line 2: There is no troop type "cavalery"'),
        ("[types.Cavalry]", 'Line 1: There is a troop type "Cavalry" already'),
        ("[types.wyrm]\ncounts-as = 0", "Line 2: Counts"),
        ("[types.wyrm]\ncount-as = 5", '"counts-as"'),
        ('[types."a, b"]', "begins with a letter"),
    ],
)
def test_a_faulty_type_is_refused(company, book, fault):
    assert fault in company.is_refused("rule import", company.file(book))


def test_a_raiser_who_is_not_there_is_pointed_out(company):
    warnings = company.imports(DRAGON.replace("Valdor", "Valdur"))["warnings"]
    assert warnings == ['There is no faction "Valdur" yet to raise dragon.']


def test_only_those_allowed_raise_it_by_order(realm):
    realm("region set Vale population=10")
    realm.imports(DRAGON)
    assert "dragon 5,000,000" in realm.reads("orders template Valdor")
    assert realm.check("We raise 1 dragon in Vale.").price == 5_000_000
    realm.turn(Valdor=RAISE)
    realm.has("Ember", men=1, type="dragon", upkeep=40_000)
    realm.imports(DRAGON.replace('"Valdor"', ""))
    for order in ("raise Ash: 1 dragon, in Vale", "recruit Ember: 1"):
        assert "Valdor cannot raise dragon by order" in realm.faults(order)


def test_another_faction_learns_nothing_of_it(realm):
    def answers():
        orders = "raise A: 1 dragon, in Moor|We raise 5 dragons in Moor|deploy Horde: left=dragon"
        return realm.faults(orders, "Karsk"), realm.reads("orders template Karsk")

    before = answers(), realm.reads("rule list")
    realm.imports(DRAGON)
    realm(EMBER)
    assert (answers(), realm.reads("rule list")) == before
    for reader in (["--public"], ["--faction", "Karsk"]):
        assert "dragon" not in realm.reads("report", *reader)


def test_its_raiser_is_followed_through_a_mended_name(realm):
    founded = realm("faction add Dorn --treasury 9000000")["entry"]
    realm("region set Waste owner=Dorn")
    realm.imports(DRAGON.replace("Valdor", "Dorn"))
    realm("correct", founded, "name=Thorn")
    assert realm.check("raise Ember: 1 dragon, in Waste", "Thorn").ok


def test_a_type_that_a_setting_adds_needs_a_price_of_its_own(realm):
    realm.rule("extra-types", "wyrms")
    order = "raise Wyrms: 100 wyrms, in Moor"
    assert "cannot raise wyrms by order" in realm.faults(order, "Karsk")
    realm.rule("levy-kit", "wyrms: price 820")
    assert realm.check(order, "Karsk").price == 100 * (9 * 20 + 820)


def test_it_strikes_and_is_felled_as_so_many_men(realm):
    realm.imports(DRAGON.replace("500\n", "100\n"))

    def battle(men, kind):
        realm(f"unit raise Wing --faction Valdor --men {men} --skill 10 --free --type", kind)
        realm("battle fight Moor --attacker Wing --defender Axes --system last-war")
        losses = {each["unit"]: each["losses"] for each in realm.data("CasualtiesTaken")}
        told = realm.told("Karsk", when="")
        realm.play("undo \n undo")
        return [losses[unit] for unit in sorted(losses)], told

    (axes, horse), _ = battle(3_000, "cavalry")
    (axes_to_dragons, dragons), told = battle(30, "dragon")
    assert axes_to_dragons == axes > 0
    # Each of the three sectors may have hurt one without felling it.
    assert horse // 100 - 3 < dragons <= horse // 100
    assert "Moor" in told
    assert "3,000" not in told


def test_one_that_is_like_ships_carries_men_to_sea(realm):
    realm.imports('[types.kraken]\nlike = "ships"')
    realm.muster("Deep", "Valdor", "Vale", 100, "kraken")
    assert realm.check("move Deep: Sea").ok
