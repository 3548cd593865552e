"""Troops that are provoked, disordered or merged, and marksmen and ordinary characters."""

import pytest

from tests.games.chronicle.table import area, company


@pytest.fixture
def shot_at(led):
    """Guard, which has no order and is to act, has been shot at from 12 metres."""
    table = led(pikes="range=30", bills="34,30")
    table("""
        chronicle coordinate Brienne Pikes --attack Guard --roll coordinate=18
        chronicle move Pikes 20,27
        chronicle attack Pikes Guard --roll attack=4
        chronicle wait Aldric
        chronicle wait Vex
    """)
    return table


def test_a_troop_that_is_shot_at_closes_on_its_attacker_with_no_order(shot_at):
    assert "closes on its attacker" in shot_at.refuses("chronicle move Guard 20,11")
    shot_at("chronicle move Guard 20,19")
    assert "Guard attacked Pikes" in shot_at("chronicle attack Guard Pikes")


def test_and_so_does_one_under_the_automatic_commander(shot_at):
    assert "Guard attacked Pikes" in shot_at("battle fight Ford --side defenders")


@pytest.mark.parametrize(
    ("skills", "square", "dice"),
    [
        ("marksmanship=5", "20,23", 5),
        ("marksmanship=5", "20,20", 5),
        ("marksmanship=2", "20,20", 3),
    ],
)
def test_a_marksman_shoots_and_at_close_quarters_uses_his_better_rank(
    led, table, skills, square, dice
):
    table(f"character set Brienne damage=4 {skills}")
    led(brienne=square)("chronicle attack Brienne Guard --roll attack=11")
    assert table.test.roll.dice == dice
    table.has("Guard", morale=5)


def test_a_marksman_has_a_range(led, table):
    table("character set Brienne marksmanship=5 range=7")
    assert "in range" in led().refuses("chronicle attack Brienne Guard")


@pytest.mark.parametrize(("square", "told"), [("20,23", "Guard attacked Pikes"), ("9,15", "fell.")])
def test_a_troop_goes_for_a_marksman_or_for_the_troop_that_he_is_with(led, table, square, told):
    table("character set Brienne marksmanship=5")
    led(brienne=square)
    table("chronicle attack Brienne Guard \n chronicle wait Aldric \n chronicle wait Vex")
    assert told in table("battle fight Ford --side defenders")


def test_a_disorganised_troop_cannot_work_its_siege_engines(lines):
    table = lines(guard="range=30 siege-engine=yes")
    table("chronicle move Pikes 20,27 \n chronicle wait Pikes")
    table("chronicle attack Guard Pikes --roll attack=4 \n chronicle move Pikes 20,23")
    table("chronicle attack Pikes Guard --roll attack=18 --give-way \n chronicle move Guard 20,13")
    assert "siege engines" in table.refuses("chronicle attack Guard Pikes")


def test_a_disorganised_troop_cannot_sail(table):
    table.meet(area("Bay", 'conditions = "ships"'))
    table("""
        chronicle epic
        chronicle place Guard 20,15
        chronicle place Pikes 20,24
        chronicle move Pikes 20,23
        chronicle attack Pikes Guard --roll attack=18 --give-way
    """)
    assert "cannot sail" in table.refuses("chronicle move Guard 20,14")


@pytest.mark.parametrize(("troop", "dice"), [("Pikes", 3), ("Bills", 2), ("Guard", 2)])
def test_an_attached_hero_aids_cunning_and_the_test_takes_no_turn(led, troop, dice):
    table = led()
    assert "a success" in table(f"chronicle cunning {troop} 9 --roll cunning=9")
    first = table.test.roll
    assert "a failure" in table(f"chronicle cunning {troop} 9 --roll cunning=8")
    assert (first.dice, table.now.to_act) == (dice, "Brienne")
    assert first.key != table.test.roll.key


@pytest.mark.parametrize(
    ("choice", "after"),
    [
        ("", {"state": "organised", "morale": 2, "integrity": 0}),
        ("--integrity Guard=1", {"state": "organised", "morale": 4, "integrity": 1}),
        ("--give-way Guard", {"state": "disorganised", "morale": 1, "integrity": 0}),
    ],
)
def test_the_commander_chooses_how_a_troop_bears_demotivation(led, choice, after):
    table = led(guard="will=3")
    assert "not among" in table.refuses("chronicle demotivate Brienne --give-way Pikes")
    table(f"chronicle demotivate Brienne --roll demotivate=11 {choice}")
    table.has("Guard", **after)


def consequence(table, troop, roll):
    table(f"dice set battle/0000-01-01/ford/1/the-field/1/{troop}/consequence {roll}")


def test_a_merged_troop_rolls_no_consequence_and_its_men_join_the_other_for_good(led):
    table = led(pikes="integrity=1")
    table("chronicle merge Bills Pikes")
    consequence(table, "pikes", 3)
    assert "Bills, " not in table("battle end")
    assert table.unit("Pikes").men == 200
    assert "Bills" not in [unit.name for unit in table.world.active_units()]


def test_a_merged_troop_is_destroyed_with_the_other(led):
    table = led(pikes="integrity=1")
    table("chronicle merge Bills Pikes")
    consequence(table, "pikes", 1)
    table("battle end")
    assert (table.unit("Pikes").roll, table.unit("Bills").roll) == (0, 0)


def test_only_units_that_could_be_one_merge(led, table):
    table("unit set Bills type=archers")
    table.sheet("Bills", "origin=hillmen")
    led(pikes="integrity=1 origin=hillmen")
    assert "differ in type" in table.refuses("chronicle merge Bills Pikes")


def test_an_ordinary_character_joins_at_any_time_and_can_do_nothing_to_a_troop(led):
    table = led()
    table("chronicle place Wulf 21,24 --roll initiative=12")
    table.has("Wulf", side="defenders", at="21,24", initiative=12)
    for deed in ("attack Wulf Pikes", "motivate Wulf Guard", "demotivate Wulf"):
        assert "cannot affect a troop" in table.refuses(f"chronicle {deed}")
    assert "at the table" in table.refuses("chronicle attack Wulf Aldric")
    assert "tested its Will" in table("chronicle fall Aldric")


def test_he_gives_a_troop_no_die_and_no_steadiness_and_tips_no_odds(led):
    table = led()
    table("chronicle place Corin 33,23 --roll initiative=2 \n chronicle cunning Bills 9")
    assert table.test.roll.dice == 2
    table("chronicle place Wulf 20,15 --roll initiative=2")
    table("chronicle motivate Brienne Pikes")
    assert table.test.difficulty == 9 - 6
    for character in ("Aldric", "Vex", "Corin", "Wulf"):
        table(f"chronicle wait {character}")
    table.has("Bills", morale=5)


def test_a_troop_overruns_him_and_his_death_shakes_nobody(led):
    table = led()
    table("chronicle place Wulf 21,24 --roll initiative=2")
    table("chronicle coordinate Brienne Pikes --attack Guard --roll coordinate=18")
    assert table("chronicle attack Pikes Guard --roll attack=4").endswith("Wulf was killed.")


def test_one_whose_faction_is_not_in_the_war_needs_a_side(led, table):
    table("faction add Guild \n character add Knife --faction Guild")
    assert "--side" in led().refuses("chronicle place Knife 2,2")
    table("chronicle place Knife 2,2 --side attackers")
    table.has("Knife", side="attackers")


def test_such_a_clash_is_stored_and_keeps_its_outcome_through_a_correction(valdor, tmp_path):
    (tmp_path / "war.toml").write_text(company("Van", "Spears Bills", "Aldric"))
    valdor.play(f"""
        faction add Marsh
        unit raise Spears --faction Valdor --men 100 --skill 10 --free
        unit raise Bills --faction Valdor --men 100 --skill 10 --free
        unit raise Wardens --faction Marsh --men 100 --skill 10 --free
        unit sheet Spears integrity=1 --system chronicle
        character add Aldric --faction Valdor
        character add Knife --faction Marsh
        battle begin Heath --system chronicle --attacker Spears --attacker Bills --defender Wardens --map {tmp_path / "war.toml"}
        chronicle initiative --roll attackers=12 --roll defenders=6
        chronicle order Van advance --roll order=18
        chronicle order Wardens advance --roll order=18
        chronicle epic
        chronicle place Wardens 20,15
        chronicle place Spears 20,23
        chronicle place Bills 33,23
        chronicle place Aldric 20,25
        chronicle initiative
        chronicle place Knife 2,2 --roll initiative=2
        chronicle cunning Spears 6
        chronicle merge Bills Spears
        chronicle demotivate Aldric --give-way Wardens
        dice set battle/1203-01-01/heath/1/the-field/1/spears/consequence 3
        battle end
    """)
    valdor.has("Spears", men=200)
    raised = next(e["entry"] for e in valdor.events("UnitRaised") if "Bills" in e["text"])
    valdor("correct", raised, "men=120", "--keep-outcomes")
    valdor.has("Spears", men=220)
    assert valdor("verify")["ok"]
