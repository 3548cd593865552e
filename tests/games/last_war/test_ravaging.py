import pytest

from ledger import commands

# Six months of the Moor's income, and 20,000 for each point of its population.
WEALTH = 6 * 60_000 + 12 * 20_000


@pytest.fixture
def raiding(war):
    war.muster("Band", "Valdor", "Moor", men=1_500)
    return war


@pytest.fixture
def taken(war):
    """Valdor takes the city of the Keep with this turn's first order."""
    war.put("Host", "Keep")
    war.verdict("Keep", "Valdor")
    return war


@pytest.mark.parametrize("die", [1, 6])
def test_enough_men_to_carry_it_all_plunder_loot_and_slaves_that_go_by_a_die(raiding, die):
    before = raiding.treasury()
    raiding.submit(Valdor="plunder Band")
    raiding.roll("plunder/1203/moor", die)
    raiding.turn()
    assert (raiding.treasury() - before, raiding.state().slaves) == (WEALTH * die // 6, 100 * die)
    assert raiding.state().revenues == {"slaves": 10 * 100 * die}


def test_plundering_again_yields_half(raiding):
    raiding.submit(Valdor="plunder Band|plunder Band")
    raiding.roll("plunder/1203/moor", 6)
    raiding.roll("plunder/1203/moor~2", 6)
    assert [each.amount for each in raiding.turn().of("RegionRavaged")] == [WEALTH, WEALTH // 2]


def test_a_plundered_region_pays_half_for_two_turns(raiding):
    raiding.submit(Valdor="plunder Band")
    paid = []
    for _ in range(3):
        raiding.turn()
        paid.append(raiding.state("Karsk").revenues["regions"])
    assert paid == [30_000, 30_000, 60_000]


def test_a_region_can_be_plundered_before_its_city_falls_but_not_sacked_or_massacred(taken):
    story = taken.turn(Valdor="plunder Host|sack Host|burn Host|massacre Host")
    assert [each.act for each in story.of("RegionRavaged")] == ["plundered"]
    assert story.skipped == ["The city of Keep is not taken"] * 3


def test_a_slave_raid_takes_people_and_harms_order_and_relations(raiding):
    raiding.submit(Valdor="slave raid Band")
    raiding.roll("slave-raid/1203/moor", 6)
    raiding.turn()
    state = raiding.state()
    assert (state.slaves, state.stability, state.grudges) == (3_000, -1, {"orc": 1})
    assert raiding.region("Moor").population == 9


def test_a_massacre_leaves_nobody_and_a_ruin_and_is_held_against_its_doer(taken):
    taken.turn(Valdor="assault Host|massacre Host")
    keep, state = taken.region("Keep"), taken.state()
    assert (keep.population, keep.city, keep.garrison) == (0, 0, 0)
    assert (state.honour, state.standing, state.grudges) == (-3, -3, {"orc": 5})


def test_a_sack_brings_gold_and_unrest_and_cannot_be_repeated(taken):
    taken.submit(Valdor="assault Host|sack Host|sack Host")
    taken.roll("sack/1203/keep", 6)
    story = taken.turn()
    assert (story.of("RegionRavaged")[0].amount, taken.region("Keep").unrest) == (1_500_000, 4)
    assert story.skipped == ["The city of Keep has been sacked already"]


@pytest.mark.parametrize(
    ("orders", "level"),
    [
        ("conquer Host|burn Host", 2),
        ("conquer Host|sack Host|burn Host", 0),
        ("sack Host|burn Host|conquer Host", 0),
    ],
)
def test_burning_ends_unrest_and_most_of_the_people_and_after_a_sack_razes(taken, orders, level):
    taken.turn(Valdor=f"assault Host|{orders}")
    keep = taken.region("Keep")
    assert (keep.city, keep.unrest, keep.population) == (level, 0, 3)


@pytest.mark.parametrize(("die", "owner"), [(17, "Valdor"), (18, "Karsk")])
def test_a_restless_region_left_empty_may_revolt_and_instability_makes_it_likelier(
    raiding, die, owner
):
    raiding.turn(Valdor="conquer Band")
    assert raiding.preview().of("RevoltRolled") == []
    raiding.put("Band", "Ford")
    raiding.do(commands.SetState(faction="Valdor", stability=-2))
    raiding.roll("revolt/1204/moor", die)
    raiding.turn()
    assert raiding.region("Moor").owner == owner


def test_a_conquered_region_pays_its_new_owner(raiding):
    raiding.turn(Valdor="conquer Band")
    assert [raiding.state(f).revenues for f in ("Valdor", "Karsk")] == [{"regions": 60_000}, {}]
