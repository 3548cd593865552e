import pytest

from ledger import commands
from ledger.games.last_war.battle.fates import leader_weights, troop_weights
from ledger.values.dice import Dice

FATE = "battle/1203/moor/fate"


@pytest.mark.parametrize(
    ("weigh", "defeat", "chance"),
    [
        (leader_weights, "retreat", 0.7),
        (leader_weights, "rout", 0.625),
        (leader_weights, "disaster", 0.5),
        (troop_weights, "rout", 0.8),
        (troop_weights, "disaster", 5 / 7),
    ],
)
def test_the_worked_chances_of_getting_away(weigh, defeat, chance):
    safe, *others = weigh(defeat, 0, {}).values()
    sides, dice = safe + sum(others), Dice("seed", {})
    assert (safe / sides, set(others)) == (chance, {1})
    rolled = sum(dice.roll(str(run), sides).value <= safe for run in range(4_000)) / 4_000
    assert rolled == pytest.approx(chance, abs=0.02)


@pytest.fixture
def met(war):
    """Both armies are in Karsk's Moor, and will fight at the turn's end."""
    war.put("Host", "Moor")
    war.put("Horde", "Moor")
    return war


def safe_weights(table):
    return [next(iter(each.weights.values())) for each in table.preview().of("FateRolled")]


def test_a_retreat_risks_the_commander_and_the_mage_but_no_men(met):
    met.do(commands.AssignMage(army="Host", mage="Seer"))
    met.verdict("Moor", "Karsk")
    assert safe_weights(met) == [7, 7 + 2]
    met.turn()
    assert met.army("Host").men == 20_000


def test_friendly_ground_helps_the_commander_and_his_army(met):
    met.verdict("Moor", "Valdor", defeat="disaster")
    assert safe_weights(met) == [7 - 4 + 2, 8 - 3 + 2]


@pytest.mark.parametrize(("die", "for_the_army"), [(1, 8 + 3), (11, 8)])
def test_a_generals_traits_help_him_and_while_he_lives_his_army(met, die, for_the_army):
    met("ruling modifier character=Marshal fate=3")
    met.verdict("Moor", "Karsk", defeat="rout")
    met.roll(f"{FATE}/leader/marshal", die)
    assert safe_weights(met) == [7 - 2 + 3, for_the_army]


@pytest.mark.parametrize(
    ("die", "fate", "a_turn_later"),
    [(7, "fit", "fit"), (8, "wounded", "fit"), (9, "captured", "captured"), (10, "dead", "dead")],
)
def test_each_fate_of_a_commander(met, die, fate, a_turn_later):
    met.verdict("Moor", "Karsk")
    met.roll(f"{FATE}/leader/marshal", die)
    met.turn()
    assert met.campaign.character("Marshal").state == fate
    assert (met.army("Host").commander is None) == (fate != "fit")
    assert met.check("assign Host: Marshal").ok == (fate == "fit")
    met.turn()
    assert met.campaign.character("Marshal").state == a_turn_later


@pytest.mark.parametrize(
    ("die", "plan", "fates", "prisoners"),
    [
        (8, "default", [], 0),
        (9, "default", ["captured"], 20_000),
        (9, "prisoners=no", ["given no quarter"], 0),
        (10, "default", ["deserted"], 0),
    ],
)
def test_a_routed_army_gets_away_or_is_captured_or_deserts(met, die, plan, fates, prisoners):
    met.submit(Karsk=f"deploy Horde: {plan}")
    met.verdict("Moor", "Karsk", defeat="rout")
    met.roll(f"{FATE}/army/host", die)
    assert [each.fate for each in met.turn().of("MenLost")] == fates
    assert met.state("Karsk").prisoners == prisoners
    assert met.armies() == (["Horde"] if fates else ["Host", "Horde"])


def test_a_setting_rolls_for_each_regiment_of_a_thousand(met):
    met.rule("fates-by", "regiment")
    met("unit set Axes men=2500")
    met.verdict("Moor", "Valdor", defeat="rout")
    for regiment, die in ((1, 11), (2, 1), (3, 12)):
        met.roll(f"{FATE}/unit/axes/{regiment}", die)
    lost = [(each.fate, each.lost) for each in met.turn().of("MenLost")]
    assert (lost, met.army("Horde").men) == ([("captured", 1_000), ("deserted", 500)], 1_000)


def test_the_food_of_prisoners_is_set_by_a_free_action(peace):
    assert peace.check("feed prisoners: 3").cost == 0
    peace.turn(Valdor="feed prisoners: 3")
    assert peace.state().prisoner_food == 3


@pytest.mark.parametrize(("die", "taken"), [(9, True), (10, False)])
def test_prisoners_and_deserters_count_in_their_battle(met, die, taken):
    met.verdict("Moor", "Karsk", defeat="rout")
    met.roll(f"{FATE}/army/host", die)
    met.turn()
    sql = "SELECT sum(men_before - dead), sum(taken), sum(deserted) FROM casualties WHERE faction = 'Valdor'"
    ((left, *fates),) = met("query", sql)["rows"]
    assert fates == ([left, 0] if taken else [0, left])
    assert left > 0
