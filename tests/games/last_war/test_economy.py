"""The third edition: cities that pay, people who grow back, and a way past a defence."""

import pytest

from ledger import commands
from ledger.event_types import MoraleTested, SectorStruck, SectorTested
from scripts.balance_bench import BLUE, RED, Bench, Troops, among, foot


@pytest.mark.parametrize("level", [0, 2, 6])
def test_a_level_of_city_repays_its_price_in_twelve_and_a_half_years(peace, level):
    peace.play(f"rule set city-yield 0.08 \n region set Ford city={level}")
    revenue, treasury = peace.state().revenues["regions"], peace.treasury()
    assert f"adds {10_000 * (level + 1):,} a month" in peace.reads("orders template Valdor")
    (works,) = peace.turn(Valdor="build Ford: city").of("WorksBegun")
    gain = peace.state().revenues["regions"] - revenue
    assert -works.amount / (12 * gain) == 12.5
    assert peace.treasury() - treasury - works.amount == 12 * revenue


def moor(table):
    return table.region("Moor").population, table.region("Moor").income


@pytest.mark.parametrize(("edition", "later"), [(3, [10, 11, 12, 12]), (2, [9] * 4)])
def test_people_grow_back_with_their_income_to_what_they_were(peace, edition, later):
    peace.rule("edition", edition)
    peace.turn(Karsk="raise Levy: 3000 militia, in Moor")
    assert moor(peace) == (9, 45_000)
    for population in later:
        peace.do(commands.Advance(years=1))
        assert moor(peace) == (population, 5_000 * population)


def test_nobody_grows_back_in_ravaged_land(war):
    war.put("Host", "Moor")
    war.turn(Valdor="massacre Host")
    war("ruling region Moor --ravaged 1")
    war.turn()
    assert moor(war) == (0, 0)
    war.turn()
    assert moor(war) == (2, 10_000)


@pytest.mark.parametrize(("ruling", "population"), [("population=5", 5), ("food=3", 10)])
def test_a_population_that_the_gm_sets_stays(peace, ruling, population):
    peace.turn(Karsk="raise Levy: 3000 militia, in Moor")
    peace(f"region set Moor {ruling}")
    peace.do(commands.Advance(years=1))
    assert peace.region("Moor").population == population


def test_enveloping_has_an_edge_of_three_over_an_army_that_defends_the_field():
    def first_hits(edition):
        bench = Bench({"edition": edition})
        bench.do(commands.AddRegion(name="Pass"))
        bench.muster(RED, "Pass", foot(tactic="enveloping"))
        bench.muster(BLUE, "Pass", foot())
        bench.order(BLUE, "defend Blue Army")
        blows = among(bench.turns(1)[0], SectorStruck)
        return {each.side: each.hit / 1e6 for each in blows if each.round == 1}

    old, new = first_hits("2"), first_hits("3")
    # Blue came last, and so counts as the attacker.
    assert {side: new[side] - old[side] for side in old} == {"defenders": 3, "attackers": -3}


@pytest.mark.parametrize(("edition", "tests"), [("3", [(3 + 2, 3 + 2 + 1)]), ("2", [])])
def test_a_front_that_breaks_tests_morale_although_its_reserve_steps_in(edition, tests):
    bench = Bench({"edition": edition, "rounds": "1"})
    bench.do(commands.AddRegion(name="Plain"))
    plan = {"centre": "10 archers", "centre reserve": "light infantry"}
    plan |= dict.fromkeys(("left", "right"), "light infantry")
    bench.muster(RED, "Plain", Troops({"archers": 10, "light infantry": 6_000}, 10, plan))
    bench.muster(BLUE, "Plain", foot())
    (turn,) = bench.turns(1)
    assert [each.slot for each in among(turn, SectorTested) if each.broke] == ["centre"]
    # A quarter of tech 12 and the reserve's 2, against 1.
    assert [(each.passes_up_to, each.rolls[0].sides) for each in among(turn, MoraleTested)] == tests


@pytest.mark.parametrize(
    ("field", "rule"),
    [("city_income", "a share of what all its levels cost"), ("garrison", "men for each level")],
)
def test_what_follows_from_a_citys_level_is_credited_to_its_rule(peace, field, rule):
    peace.rule("city-yield", 0.08)
    peace("region set Keep city=4")
    steps = peace("why Keep", field)["steps"]
    assert {rule in step["rule"] for step in steps} == {True}
    assert peace("why Keep city")["steps"][-1]["rule"] == "the GM's ruling"
