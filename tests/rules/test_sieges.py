import pytest

from ledger.values.dice import Dice, Say


def weights(gm):
    odds = gm("siege odds Keep")
    return odds["resist"], odds["surrender"]


def test_the_worked_siege(besieging):
    seen = []
    for year in range(1203, 1207):
        seen.append(
            (*weights(besieging), round(100 * besieging("siege odds Keep")["chance_to_hold"]))
        )
        besieging.play(f"dice set siege/{year}/keep 8 \n advance --years 1")
    assert seen == [(8, 8, 50), (8, 9, 47), (8, 11, 42), (8, 14, 36)]


def test_food_six_and_population_eleven_is_five_short(besieging):
    assert besieging("region show Keep")["famine"] == 5
    besieging("siege lift Host")
    assert besieging("region show Keep")["famine"] == 0


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("region set Keep mountain=yes", (9, 8)),
        ("region set Keep port=yes", (9, 8)),
        ("region set Keep granary=no", (7, 8)),
        ("region set Keep barracks=1", (9, 8)),
        ("region set Keep barracks=5", (10, 8)),
        ("region set Keep city=4", (9, 7)),
        ("rule set garrison 20000", (10, 6)),
        ("rule set garrison 20001", (11, 6)),
        ("rule set famine-surrender 2", (8, 10)),
        ("unit set Bows men=5000 wounded=5000", (8, 7)),
    ],
)
def test_each_bonus(besieging, change, expected):
    besieging(change)
    assert weights(besieging) == expected


def test_a_turn_shows_in_each_units_history_even_when_nothing_changed(besieging):
    besieging.play("dice set siege/1203/keep 1 \n advance --years 1")
    for unit in ("Pikes", "Bows"):
        turn = besieging("history", unit)["events"][-1]
        assert (turn["type"], turn["date"], turn["changes"]) == ("SiegeRolled", "1204-01-01", {})
        assert "siege/1203/keep" in turn["text"]


def test_the_first_roll_ends_the_year_in_which_the_siege_began(besieging):
    besieging("advance --to 1203-12-31")
    assert besieging.events("SiegeRolled") == []
    types = [event["type"] for event in besieging("advance --days 1")["events"]]
    assert types[:3] == ["WagesPaid", "WagesPaid", "TurnBegan"]
    assert "SiegeRolled" in types


def test_a_fallen_city_loses_its_garrison_and_the_army_inside_but_not_yet_its_region(besieging):
    besieging.play("""
        unit raise Watch --faction Karsk --men 2500 --skill 10
        army form Defenders --faction Karsk --region Keep --unit Watch
    """)
    assert weights(besieging) == (8, 7)
    besieging("dice set siege/1203/keep 9")
    assert "! The city of Keep fell to Valdor" in besieging.reads("advance --years 1")
    besieging.has("Watch", men=0, state="destroyed")
    region = besieging("region show Keep")
    assert (region["owner"], region["holder"], region["garrison"]) == ("Karsk", "Valdor", 0)
    assert [army["name"] for army in besieging("status")["armies"]] == ["Host"]
    assert "No siege is under way" in besieging.is_refused("siege odds Keep")
    besieging("advance --years 1")
    assert besieging("region show Keep")["garrison"] == 7_500


def test_an_empty_ruin_falls_at_once(besieging):
    besieging.play(
        "region add Ruin --owner Karsk --city 0 \n army move Host Ruin \n siege begin Host"
    )
    assert besieging("region show Ruin")["holder"] == "Valdor"


@pytest.mark.parametrize(
    "ending",
    ["army disband Host", "army move Host Vale", "army remove Host --unit Pikes --unit Bows"],
)
def test_a_siege_ends_when_nobody_keeps_it_up(besieging, ending):
    besieging("region add Vale")
    assert "SiegeLeft" in [each["type"] for each in besieging(ending)["events"]]
    besieging.is_refused("siege odds Keep")


@pytest.mark.parametrize(
    ("region", "cause"),
    [("Vale", "there is no city"), ("Home --owner Valdor --city 1", "holds the city")],
)
def test_there_must_be_an_enemy_city(besieging, region, cause):
    besieging.play(f"region add {region} \n army move Host {region.split()[0]}")
    assert cause in besieging.is_refused("siege begin Host")


def test_a_typed_roll_must_be_to_come_and_fit_its_die(besieging):
    assert "16 sides" in besieging.is_refused("dice set siege/1203/keep 17")
    assert "The next is siege/1203/keep" in besieging.is_refused("dice set siege/1202/keep 1")
    besieging.play("dice set siege/1203/keep 16 \n region set Keep granary=no")
    assert "15 sides" in besieging.is_refused("advance --years 1")


def test_a_reroll_replaces_a_typed_roll_and_is_on_record(besieging):
    besieging.play("dice set siege/1203/keep 1 \n dice reroll siege/1203/keep \n advance --years 1")
    roll = besieging.events("SiegeRolled")[0]["data"]["roll"]
    assert (roll["typed"], roll["rerolls"]) == (False, 1)


def test_unrelated_commands_and_ids_change_no_roll(besieging):
    def roll():
        events = besieging("advance --years 1 --dry-run")["events"]
        return next(event["data"]["roll"] for event in events if event["type"] == "SiegeRolled")

    first = roll()
    besieging('correct 1 --insert "region add Elsewhere --city 2"')
    besieging("unit raise Scouts --faction Karsk --men 10 --skill 10")
    assert roll() == first


def test_better_odds_never_turn_a_hold_into_a_fall_and_the_odds_are_right():
    dice, keys = Dice("seed", {}), [f"siege/{year}/keep" for year in range(4000)]
    holds = {key for key in keys if dice.roll(key, 8 + 9).value <= 8}
    assert holds <= {key for key in keys if dice.roll(key, 9 + 9).value <= 9}
    assert len(holds) / len(keys) == pytest.approx(8 / 17, abs=0.025)


def test_a_roll_is_the_documented_hash_of_seed_key_and_rerolls():
    # printf 'seed\nkey\n0' | sha256sum begins 718e, and with 1 for 0 it begins 0336.
    assert Dice("seed", {}).roll("key", 2**16).value == 0x718E + 1
    assert Dice("seed", {"key": Say(rerolls=1)}).roll("key", 2**16).value == 0x0336 + 1
