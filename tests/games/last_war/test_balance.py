"""Our own tables give sane play. A forecast's dice are numbered, so these never vary."""

from itertools import combinations
from statistics import fmean

import pytest

from ledger import commands
from ledger.rules.rulebook import play
from projections.snapshots import copy_of
from scripts import balance_trials as trials
from scripts import balance_wars

TYPES = (
    *("militia", "light infantry", "heavy infantry", "archers"),
    *("horse archers", "cavalry", "firearms"),
)


def forecast(table, attacker, defender, runs=400):
    return table.campaign.forecast_battle([attacker], [defender], "last-war", runs)


@pytest.fixture(params=["with generals", "leaderless"])
def even(peace, request):
    peace("unit set Pikes men=4000")
    if request.param == "leaderless":
        peace.do(commands.AssignCommander(army="Host"), commands.AssignCommander(army="Horde"))
    return peace


def test_an_even_battle_is_even_and_mostly_decided(even):
    odds = forecast(even, "Pikes", "Axes", 600)
    assert odds.attacker_wins == pytest.approx(odds.defender_wins, abs=0.08)
    assert odds.attacker_losses.mean == pytest.approx(odds.defender_losses.mean, rel=0.05)
    assert odds.draws < 0.4


@pytest.mark.parametrize("edge", ["men=8000", "skill=14 morale=7"])
def test_twice_the_men_or_clearly_better_training_usually_wins(even, edge):
    even(f"unit set Pikes {edge}")
    odds = forecast(even, "Pikes", "Axes", 200)
    assert odds.attacker_wins > 0.7
    assert odds.defender_losses.least > 0
    assert odds.defender_losses.mean > odds.attacker_losses.mean


def test_repair_pays_off(even):
    even("unit set Axes condition=0.3")
    odds = forecast(even, "Pikes", "Axes", 200)
    assert odds.attacker_wins > 2 * odds.defender_wins


def test_no_troop_type_beats_all_the_others(peace):
    for kind in TYPES:
        unit = {"name": kind, "men": 3_000, "skill": 10, "type": kind, "free": True}
        peace.do(commands.RaiseUnit(faction="Valdor", **unit))
    beaten = set()
    for one, other in combinations(TYPES, 2):
        odds = forecast(peace, one, other, 60)
        if abs(lead := odds.attacker_wins - odds.defender_wins) > 0.2:
            beaten.add(other if lead > 0 else one)
    assert beaten == set(TYPES)


@pytest.mark.usefixtures("first_edition")
def test_an_assault_always_costs_more_men_than_a_siege_and_may_fail(war):
    war.put("Host", "Keep")
    assert war.preview(Valdor="besiege Host").of("CasualtiesTaken") == []
    war.submit(Valdor="assault Host")
    war.roll("battle/1203/keep/walls", 1)
    outcomes = []
    for men in (20_000, 14_000, 8_000, 3_000, 1_000):
        war(f"unit set Pikes men={men}")
        story = war.preview(Valdor="assault Host")
        assert story.of("CasualtiesTaken")[0].losses > men // 50
        outcomes.append(bool(story.of("CityFell")))
    assert (outcomes[0], outcomes[-1]) == (True, False)


@pytest.mark.parametrize(("men", "least", "most"), [(7_500, 0.2, 0.5), (15_000, 0.9, 1)])
@pytest.mark.usefixtures("first_edition")
def test_walls_make_a_poor_garrison_a_match_for_its_number_of_soldiers(war, men, least, most):
    war.put("Host", "Keep")
    war(f"unit set Pikes men={men}")
    war.submit(Valdor="assault Host")
    world = war.campaign._engine.world()
    years = [play(copy_of(world), commands.Advance(years=1), str(seed)) for seed in range(100)]
    falls = sum("CityFell" in {event.kind for event in year} for year in years)
    assert least <= falls / 100 <= most


def test_the_worked_siege_holds_out_as_often_as_its_weights_say(besieging):
    """It holds at 8 to 8 in its first turn, at 8 to 9 in its second, and at 8 to 11 in its third."""
    with besieging.open() as campaign:
        world = campaign.world()
    years = (play(copy_of(world), commands.Advance(years=3), str(seed)) for seed in range(500))
    rolls = [event for year in years for event in year if event.kind == "SiegeRolled"]
    chances = {1: 8 / 16, 2: 8 / 17, 3: 8 / 19}
    assert {each.turn: each.roll.sides for each in rolls} == {1: 16, 2: 17, 3: 19}
    assert all(each.held == (each.roll.value <= 8) for each in rolls)
    expected = fmean(chances[each.turn] for each in rolls)
    assert fmean(each.held for each in rolls) == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize(
    ("trial", "runs"),
    [
        (trials.deployments, 200),
        (trials.militia, 200),
        (trials.tactics, 100),
        (trials.assaults, 60),
    ],
    ids=lambda each: getattr(each, "__name__", None),
)
def test_the_quick_trials_of_the_balance_table_are_within_their_bands(trial, runs):
    rows = list(trial(runs, {}))
    assert rows
    assert [row for row in rows if not row.holds] == []


@pytest.mark.parametrize(
    ("edition", "skill", "least", "most"),
    [(2, 3, 0, 0.35), (2, 7, 0.25, 0.7), (2, 18, 0.25, 0.7), (1, 3, 0.95, 1)],
)
def test_equal_wages_buy_about_equal_strength_but_not_in_raw_hordes(edition, skill, least, most):
    ours = trials.foot(60_000 // skill, skill)
    odds = trials.field_odds(ours, trials.foot(), 200, {"edition": str(edition)})
    assert least <= odds.wins <= most


def test_the_table_misses_its_bands_under_the_first_edition():
    assert not any(row.holds for row in trials.assaults(10, {"edition": "1"}))


def test_a_scripted_war_is_won_by_whichever_side_has_the_only_army_that_can_fight():
    hopeless, sound = balance_wars.Strategy(skill=3), balance_wars.STRATEGIES["assault"]
    rules = {"raw-troops": "offence -100, defence -100, morale -100"}
    assert balance_wars.war(sound, hopeless, "test", rules) == 1
    assert balance_wars.war(hopeless, sound, "test", rules) == -1
