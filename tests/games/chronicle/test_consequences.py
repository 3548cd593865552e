import pytest

from ledger.games.chronicle.epics import CONSEQUENCES
from tests.games.chronicle.table import Table, company

STATES = ("unhurt", "damaged", "disorganised", "routed", "destroyed")
# As the rules print it, from a roll of 0 to one of 6.
TABLE = """
    -2 -2 -3  X  X
    -1 -1 -2  X  X
     I  I -1 -3  X
     I  I  I -2 -3
    +1  I  I -1 -2
    +1 +1  I  I -1
    +2 +1 +1  I -1
"""
ROWS = [
    [{"I": 0, "X": None}[c] if c in "IX" else int(c) for c in row.split()]
    for row in TABLE.strip().splitlines()
]
# What leaves Guard in each state.
BLOWS = {
    "unhurt": ["attack=3"],
    "damaged": ["attack=11"],
    "disorganised": ["attack=11 --give-way"],
    "routed": ["attack=11 --give-way"] * 2,
    "destroyed": ["attack=16 --integrity 0"],
}


def ended(table, ending="battle end", **dice):
    """`battle end` takes no dice, so they are set ahead."""
    battle = table.world.battles[table.world.open_battles[0]]
    for unit, value in dice.items():
        key = f"battle/{battle.key}/1/the-field/{battle.state.board.round}/{unit}/consequence"
        table(f"dice set {key} {value}")
    return table(ending)


def rolled(table, unit):
    return next(
        e for e in table.events if e.kind == "ConsequenceRolled" and e.unit == table.unit(unit).id
    )


def test_the_whole_table():
    assert [[CONSEQUENCES[state][roll] for state in STATES] for roll in range(7)] == ROWS


@pytest.mark.parametrize("die", range(1, 7))
@pytest.mark.parametrize("state", STATES)
def test_the_final_state_picks_the_column_and_the_loser_has_one_off(lines, state, die):
    table = lines(guard="training=veteran")
    *before, last = (f"chronicle attack Pikes Guard --roll {blow}" for blow in BLOWS[state])
    for attack in before:
        table(f"{attack} \n chronicle wait Guard")
    if state in ("routed", "destroyed"):
        table(f"{last} --roll consequence=3,{die}")
    else:
        table(last)
        ended(table, "battle end --winner attackers", guard=die)
    steps, result = ROWS[die - 1][STATES.index(state)], rolled(table, "Guard")
    assert (result.state, result.steps) == (state, steps)
    if table.world.open_battles:
        table("battle end")
    if steps is None or steps == -3:
        assert (table.unit("Guard").roll, result.forfeits_equipment) == (0, True)
    else:
        assert (table.unit("Guard").men, table.lasting("Guard")["training"]) == (100, 2 + steps)


def test_an_unhurt_green_troop_is_destroyed_one_time_in_six_or_two_if_it_lost():
    destroyed = {"Pikes": [], "Guard": []}
    for die in range(1, 7):
        table = Table()
        table.meet()
        table("chronicle epic \n chronicle place Guard 20,5 \n chronicle place Pikes 20,35")
        told = ended(table, "battle end --winner attackers", pikes=die, guard=die)
        assert told.count("forfeit") == (die <= 2)
        for unit, dice in destroyed.items():
            dice += [die] * (not table.unit(unit).roll)
    assert destroyed == {"Pikes": [1], "Guard": [1, 2]}


def test_elite_is_the_ceiling_and_intact_clears_penalty_dice_but_not_wear(lines):
    table = lines(pikes="training=veteran", guard="wear=1 integrity=1")
    ended(table, pikes=6, guard=2)
    assert table.lasting("Pikes")["training"] == 3
    assert (table.lasting("Guard")["integrity"], table.lasting("Guard")["wear"]) == (0, 1)


def test_each_disorganisation_after_the_first_is_one_off(led):
    table = led()
    table("""
        chronicle fall Brienne --roll pikes=4 --roll bills=4
        chronicle motivate Aldric Pikes --roll motivate=18
        chronicle fall Aldric --roll pikes=4 --roll bills=12
    """)
    ended(table)
    assert [rolled(table, unit).modifier for unit in ("Pikes", "Bills")] == [-1, 0]


def test_a_rally_is_a_disorganisation_too(led):
    table = led(pikes="training=veteran")
    table("""
        chronicle fall Aldric --roll pikes=4 --roll bills=12
        chronicle wait Brienne
        chronicle coordinate Vex Guard --attack Pikes --roll coordinate=18
        chronicle attack Guard Pikes --roll attack=18 --give-way
        chronicle wait Guard
        chronicle motivate Brienne Pikes --roll motivate=18
    """)
    ended(table)
    assert rolled(table, "Pikes").modifier == -1


def test_the_beaten_fall_back_and_an_intact_company_loses_its_damage(table):
    table.sheet("Guard", "training=elite")
    table.meet()
    table("""
        chronicle set Pikes damage=4
        chronicle set Guard damage=4
        chronicle epic
        chronicle place Guard 20,15
        chronicle place Pikes 20,23
    """)
    told = table(
        "chronicle attack Pikes Guard --roll attack=18 --integrity 0 --roll consequence=3,6"
    )
    assert "Guard fell back to The defenders' camp (ours)" in told
    table.has("Pikes", PV=5, area="The field")
    table.has("Guard", PV=1)


def test_a_turn_has_one_event_of_war_consequences_however_many_clashes(table):
    ways = "".join(
        f'[[front]]\nname = "{side[0]}{area}"\nside = "{side}"\nareas = "{area}"\n'
        for side in ("attackers", "defenders")
        for area in ("Ford", "Mill")
    )
    posts = {"Pikes": "aFord", "Bills": "aMill", "Guard": "dFord", "Levy": "dMill"}
    companies = "".join(company(unit, unit, more=f'front = "{way}"') for unit, way in posts.items())
    table.begin(
        f'area = [{{name = "Ford"}}, {{name = "Mill"}}]\n{ways}{companies}',
        "Pikes Bills",
        "Guard Levy",
    )
    table("chronicle initiative --roll initiative=9,9,9,9")
    for unit in posts:
        table(f"chronicle order {unit} advance --roll order=9")
    told = [
        table(f"""
            chronicle epic {area}
            chronicle place {theirs} 20,15
            chronicle place {ours} 20,23
            chronicle attack {ours} {theirs} --roll attack=18 --integrity 0 --roll consequence=3,1
        """)
        for area, ours, theirs in (("Ford", "Pikes", "Guard"), ("Mill", "Bills", "Levy"))
    ]
    assert ["war consequences" in each for each in told] == [True, False]


def test_a_clash_that_is_ended_before_its_first_round_has_no_consequences(table):
    table.meet()
    assert "rolled" not in table("chronicle epic \n battle end")
    assert (table.unit("Pikes").men, table.lasting("Pikes")) == (100, {})
