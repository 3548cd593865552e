"""A realm is run by order."""

import pytest

from ledger import commands

START = 1_000_000_000


@pytest.fixture
def realm(peace):
    """Vale has 12,000 people and barracks of level 2, so it gives 3,000 men of Skill 10."""
    peace("region set Vale population=12 barracks=2")
    return peace


def test_a_levy_is_paid_for_lowers_the_population_and_musters_at_the_turns_end(realm):
    story = realm.turn(Valdor="raise Bows: 2000 archers, in Vale, into Host|defend Host")
    # Skill 10 at 20 a point, and kit of 20 with 5 more for each level of barracks.
    assert realm.treasury() == START - 2_000 * (200 + 30)
    realm.has("Bows", men=2_000, skill=10, type="archers", kit_price=30)
    assert realm.army("Host").units == ["Pikes", "Bows"]
    assert realm.region("Vale").population == 10
    kinds = [each.type for each in story]
    assert kinds.index("LevyCalled") < kinds.index("DefenceTakenUp") < kinds.index("UnitMustered")


def test_new_men_cannot_fight_in_the_turn_that_raises_them(realm):
    assert "no army of Valdor" in realm.faults("raise Bows: 900 archers, in Vale|move Bows: Ford")
    realm.turn(Valdor="raise Bows: 900 archers, in Vale")
    assert realm.faults("move Bows: Ford") == ""


def test_a_region_gives_a_quarter_of_its_people_and_small_levies_add_up(realm):
    realm.rule("regrowth", 0)
    first = "raise A: 2500 militia, in Vale|"
    assert "can give 500 more" in realm.faults(first + "raise B: 501 militia, in Vale")
    realm.turn(Valdor=first)
    (vale, _) = realm("orders template Valdor")["regions"]
    assert (realm.region("Vale").population, vale["levy"]) == (10, 9_500 // 4)
    realm.turn(Valdor="recruit A: 500")
    assert (realm.region("Vale").population, realm.unit("A")["men"]) == (9, 3_000)


def test_the_template_shows_what_each_region_can_give(realm):
    text = realm.reads("orders template Valdor")
    assert "Vale can give 3,000 men of Skill 10." in text
    assert "archers 230" in text
    assert "Ford can give no men." in text
    assert "barracks 1,200,000" in text


def test_recruits_have_their_barracks_skill_and_not_their_units(realm):
    realm.muster("Elite", "Valdor", "Vale")
    realm('unit set "Elite Men" skill=16')
    realm.turn(Valdor="recruit Elite Men: 1000|move Elite: Ford")
    realm.has("Elite Men", men=2_000, skill=13)


def test_men_whose_army_has_left_form_their_own_and_two_levies_can_share_a_new_one(realm):
    sheet = "raise A: 100 archers, in Vale, into Host|move Host: Ford|"
    sheet += "raise B: 100 archers, in Vale, into Van|raise C: 100 cavalry, in Vale, into Van"
    assert [each.line for each in realm.check(sheet).warnings] == [5, 3]
    realm.turn(Valdor=sheet)
    assert (realm.where("A"), realm.army("Van").units) == ("Vale", ["B", "C"])


@pytest.mark.parametrize(
    ("invasion", "cause", "built"),
    [("", "enemy", True), ("|conquer Host", "region lost", False)],
)
def test_a_levy_scatters_before_an_enemy_and_works_are_lost_with_their_region(
    war, invasion, cause, built
):
    story = war.turn(
        Karsk="raise Mob: 1000 militia, in Moor|build Moor: granary",
        Valdor=f"feed prisoners: 1|move Host: Ford > Moor{invasion}",
    )
    assert [each.cause for each in story.of("LevyScattered")] == [cause]
    assert (story.of("UnitMustered"), war.region("Moor").granary) == ([], built)
    assert len(story.of("WorksLost")) == (not built)


def test_a_warning_of_upkeep_does_not_tell_where_an_enemy_stands(war):
    war("region set Ford population=12")
    war.rule("wage", 10**6)
    war("unit disband Pikes")
    before = war.check("raise Bows: 1000 archers, in Ford").warnings
    war.put("Horde", "Ford")
    assert war.check("raise Bows: 1000 archers, in Ford").warnings == before != []


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        ("raise A: 100 archers, in Moor", "not land that Valdor owns"),
        ("raise Pikes: 100 archers, in Vale", 'has a unit "Pikes"'),
        ("raise A: 5 archers, in Vale", "at least 10"),
        ("raise A: 100 dragons, in Vale", "troop type"),
        ("recruit Pikes: 100", "at most 20,000"),
        ("recruit Axes: 100", "no unit of Valdor"),
        ("detach Pikes: 30000 as A", "only 20,000"),
        ("disband Pikes|defend Host", "disbanded by then"),
        ("build Ford: port", "borders no sea"),
        ("build Vale: port", "has a port already"),
        ("build Ford: city|build Ford: city", "only once"),
        ("build Ford: tower", "granary"),
        ("open route: Vale > Ford", "has no port"),
        ("open route: Vale > Haven|open route: Haven > Vale", "between those ports already"),
        ("send Karsk: 999999999|send Ilmar: 2", "treasury has 1 by then"),
        ("send Karsk: 0", "from 1 to"),
        ("train Pikes: Clerk", "cannot train"),
        ("build Ford: city|raise A: 10 archers, in Vale|" + "repair Host|" * 9, "6.5 actions"),
    ],
)
def test_what_a_realm_cannot_do_is_a_fault(realm, sheet, fault):
    assert fault in realm.faults(sheet)


def test_a_check_shows_each_price_and_what_is_left(realm):
    realm("faction set Valdor treasury=3000000")
    realm.rule("price-granary", 70)
    check = realm.check("build Ford: granary|defend Host|build Vale: barracks|send Ilmar: 30")
    assert [(order.price, order.left) for order in check.orders] == [
        *[(70, 2_999_930), (0, 2_999_930), (1_200_000, 1_799_930), (30, 1_799_900)]
    ]
    assert (check.cost, check.price, check.left) == (3, 1_200_100, 1_799_900)
    assert "leaves 1,799,900 in the treasury" in realm.reads("orders check sheet.txt")
    assert realm.treasury() == 3_000_000


@pytest.mark.parametrize(("coins", "warned"), [(12_230_000, False), (12_229_999, True)])
def test_a_check_warns_when_the_new_upkeep_cannot_be_met_within_the_year(realm, coins, warned):
    # 1,000 archers cost 230,000, and then 1,000,000 on each of twelve paydays.
    realm("unit disband Pikes")
    realm.rule("wage", 100)
    realm(f"faction set Valdor treasury={coins}")
    warnings = realm.check("raise Bows: 1000 archers, in Vale").warnings
    assert ["1 short for the payday of 1204-01-01" in w.message for w in warnings] == [
        True
    ] * warned


def test_an_order_that_can_no_longer_be_paid_for_is_skipped(realm):
    realm.submit(Valdor="raise Bows: 1000 archers, in Vale|send Ilmar: 40")
    realm("faction set Valdor treasury=100")
    assert realm.turn().skipped == ["The price is 230,000, and the treasury has 100 by then"]
    assert (realm.treasury(), realm.treasury("Ilmar")) == (60, START + 40)
    assert realm.region("Vale").population == 12


def test_works_and_routes(realm):
    realm.turn(
        Valdor="build Ford: city|build Vale: city|build Vale: barracks|open route: Vale > Haven"
    )
    vale = realm.region("Vale")
    assert (realm.region("Ford").city, vale.city, vale.barracks) == (1, 2, 3)
    left = START - 1_500_000 - 3_000_000 - 1_200_000 - 1_000_000
    assert realm.treasury() == left
    realm("advance --months 1")
    assert realm.treasury() == left + 50_000


def test_repair_detach_and_disband(realm):
    realm("unit set Pikes condition=0.5 kit-price=10")
    realm.turn(Valdor="detach Pikes: 1000 as Few|split Host: Van = Few|repair Van|disband Pikes")
    realm.has("Few", men=1_000, condition=1)
    assert (realm.treasury(), realm.armies()) == (START - 500 * 10, ["Horde", "Van"])


def test_training_by_order_is_paid_for_and_a_trainer_can_be_moved_on(realm):
    realm("character add Master --faction Valdor --skill weapon=12 --skill leadership=10")
    realm.turn(
        Valdor="detach Pikes: 100 as A|detach Pikes: 50 as B|train B: Master|train A: Master"
    )
    assert realm.treasury() == START - 150 * 20
    realm("advance --months 3")
    assert (realm.unit("A")["skill"], realm.unit("B")["skill"]) == (12, 10)


def test_the_gms_own_commands_are_free_of_these_limits(realm):
    realm("unit raise Legion --faction Valdor --men 20000 --skill 18")
    assert (realm.treasury(), realm.region("Vale").population) == (START, 12)


TERMS = "cede Moor, tribute 20000 for 3 turns"


def test_terms_that_both_sheets_give_bind_and_the_tribute_is_a_contract(war):
    war("region set Moor income=0")
    story = war.turn(
        Valdor=f"make peace: Karsk, {TERMS}",
        Karsk="pace: Valdor, tributo 20.000 per 3 turni, cedere Moor",
    )
    assert story.skipped == []
    assert (war.state().at_war_with, war.region("Moor").owner) == ([], "Valdor")
    paid = []
    for _ in range(4):
        war("advance --years 1")
        paid.append(war.treasury() - START)
    assert paid == [20_000, 40_000, 60_000, 60_000]
    assert (war.treasury("Karsk"), len(war.events("ContractMade"))) == (START - 60_000, 1)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (f", {TERMS}", ""),
        (f", {TERMS}", ", cede Moor"),
        (f", {TERMS}", f", {TERMS} from Valdor"),
        (", tribute 5 for 1 turn from Valdor", ", tribute 5 for 1 turn from Karsk"),
    ],
)
def test_terms_that_differ_bind_nobody(war, ours, theirs):
    story = war.turn(Valdor=f"make peace: Karsk{ours}", Karsk=f"make peace: Valdor{theirs}")
    assert len(story.skipped) == 2
    assert (war.state().at_war_with, war.region("Moor").owner) == (["Karsk"], "Karsk")
    assert story.of("ContractMade") == []


def test_a_check_gives_the_line_that_the_other_side_must_write(war):
    ours = "make peace: Karsk, tribute 5 for 1 turn from Valdor"
    (warning,) = war.check(ours).warnings
    theirs = warning.message.partition("orders: ")[2]
    assert war.turn(Valdor=ours, Karsk=theirs).skipped == []
    assert "neither side" in war.faults("make peace: Karsk, cede Wood")


def test_a_besieged_city_that_is_ceded_is_besieged_no_longer(war):
    war.put("Host", "Keep")
    war.turn(
        Valdor="besiege Host|make peace: Karsk, cede Keep", Karsk="make peace: Valdor, cede Keep"
    )
    keep = war.region("Keep")
    assert (keep.owner, keep.besieged_by) == ("Valdor", None)


def test_a_corrected_levy_keeps_its_unit_for_later_entries_and_all_replays(realm):
    sheet = realm.sheet("raise Bows: 1000 archers, in Vale|open route: Vale > Haven")
    entry = realm("orders submit", sheet)["entry"]
    realm.muster("Later", "Karsk", "Keep")
    realm.turn()
    realm.turn(Valdor="detach Bows: 100 as Few|move Bows: Ford")
    realm.do(commands.RenameUnit(unit="Few", new="Scouts"))
    realm("correct", entry, "1=raise Bows: 2000 archers, in Vale")
    assert (realm.unit("Bows")["men"], realm.unit("Scouts")["men"]) == (1_900, 100)
    assert realm.where("Bows") == "Ford"
    assert "called up 2,000 archers" in realm.reads("why Valdor treasury")
    world = realm.world()
    realm("rebuild")
    assert (realm.world(), realm("verify")["ok"]) == (world, True)
