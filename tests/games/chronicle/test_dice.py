import pytest

from ledger.games.chronicle import map_events
from ledger.values.dice import Roll, best_of
from tests.games.chronicle.table import company


def test_bonus_dice_are_thrown_and_penalty_dice_drop_the_lowest_kept(lines):
    assert best_of((6, 5, 4, 4, 3, 1), 4 - 1) == 15
    table = lines(pikes="fighting=4 integrity=1")
    table("chronicle attack Pikes Guard")
    assert len(table.test.roll.faces) == 4
    assert table.test.total == sum(sorted(table.test.roll.faces)[1:])


def test_there_are_no_more_bonus_dice_than_test_dice(table):
    table("character set Aldric warfare=2 warfare-command=5")
    table.begin(company("Van", "Pikes", "Aldric"))
    table(
        "chronicle initiative --roll attackers=12 --roll defenders=3 \n chronicle order Van advance"
    )
    assert (table.test.roll.dice, table.test.roll.kept) == (4, 2)


@pytest.mark.parametrize(
    ("margin", "degrees"),
    [(-5, -1), (-4, 0), (-1, 0), (0, 1), (4, 1), (5, 2), (9, 2), (10, 3), (15, 4), (25, 4)],
)
def test_degrees_of_success_and_critical_failure(margin, degrees):
    roll = Roll(key="key", sides=6, value=9 + margin)
    assert map_events.Test(roll=roll, difficulty=9).degrees == degrees


@pytest.mark.parametrize("skill", ["warfare-command", "Warfare Command", "Warfare (Command)"])
def test_a_skill_is_read_however_it_is_spelt(table, skill):
    table(f'character set Aldric "{skill}=2"')
    table.begin(company("Van", "Pikes", "Aldric"))
    table(
        "chronicle initiative --roll attackers=12 --roll defenders=3 \n chronicle order Van advance"
    )
    assert (table.test.roll.dice, table.test.roll.kept) == (5, 3)


def test_a_house_rule_on_one_rank_leaves_the_others_alone(table):
    table('rule set chronicle-ranks "status 4"')
    table.begin(company("Van", "Pikes", "Aldric", "Brienne Corin"))
    table("chronicle initiative")
    assert [roll.dice for roll in table.events[0].dice()] == [3, 3]


@pytest.mark.parametrize("ranks", ["warfare -1", "warfare 31", "warfair 3"])
def test_a_rank_that_cannot_be_rolled_is_refused(table, ranks):
    assert "from 0 to 30" in table.refuses(f'rule set chronicle-ranks "{ranks}"')
