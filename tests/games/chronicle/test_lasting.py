"""What the second edition adds: tension to the last, loot, and hurts that outlast a war."""

import pytest

from ledger import commands
from tests.games.chronicle.table import area, company, front
from tests.games.shared.arena import give


@pytest.fixture(autouse=True)
def _second_edition(table):
    table("rule set edition 2")


def skills(table, name):
    return table.world.characters.find(name).skills


def test_an_unled_troop_loses_morale_each_round_and_then_its_order(led):
    table, found = led(), []
    for _ in range(7):
        table("chronicle wait Brienne \n chronicle wait Aldric \n chronicle wait Vex")
        found.append((table.row("Bills")["morale"], table.row("Bills")["state"]))
    organised = [(morale, "organised") for morale in (5, 4, 3, 2, 1)]
    assert found == [*organised, (1, "disorganised"), (1, "routed")]
    table.has("Pikes", morale=6, state="organised")


def test_by_the_original_tension_takes_the_last_point_and_destroys(table, led):
    table("rule set edition 3")
    rounds = "chronicle wait Brienne \n chronicle wait Aldric \n chronicle wait Vex \n"
    assert "Morale to spare" not in led()(rounds * 5)
    table.has("Bills", morale=1, state="organised")
    assert table(rounds).startswith("Vex waited at 20,15. Tension destroyed Bills. Round 7.")
    table.has("Bills", morale=0, state="destroyed", at=None)


@pytest.mark.parametrize(("tension", "morale"), [(0, 6), (4, 2), (9, 1)])
def test_a_house_rule_sets_the_tension(table, led, tension, morale):
    table(f"rule set chronicle-tension {tension}")
    led()("chronicle wait Brienne \n chronicle wait Aldric \n chronicle wait Vex")
    table.has("Bills", morale=morale)


@pytest.mark.parametrize(
    ("edition", "order", "loot"),
    [
        (2, "Pikes advance", 500_000),
        (2, "Pikes advance --situation no-looting", 0),
        (2, "Guard advance", 0),
        (1, "Pikes advance", 0),
    ],
)
def test_a_sack_yields_loot(table, edition, order, loot):
    table(f"rule set edition {edition}")
    ways = front("Attackers", "attackers", "Ford") + front("Defenders", "defenders", "Mill")
    table.begin(area("Ford") + area("Mill") + ways)
    table(f"""
        chronicle initiative --roll attackers=9 --roll defenders=9
        chronicle order Pikes advance --roll order=9
        chronicle order Guard advance --roll order=9
        chronicle order {order} --roll order=18
    """)
    table(f"chronicle order {table.now.to_act} hold")
    assert not table.world.open_battles
    assert [faction.treasury for faction in table.world.factions.values()] == [loot, 0]


@pytest.mark.parametrize(
    ("edition", "after"), [(2, [{"fatigue": 1}, {"wound": 3}]), (1, [{}, {"wound": 2}])]
)
def test_a_leaders_toll_outlasts_the_war(table, edition, after):
    table(f"rule set edition {edition} \n character set Brienne wound=2")
    table.meet(company("Van", "Pikes", "Aldric", "Brienne"))
    table("chronicle clash --toll Brienne=wound")
    assert [skills(table, name) for name in ("Aldric", "Brienne")] == after


@pytest.mark.parametrize(("edition", "kept", "total"), [(2, 2, 12 - 3), (1, None, 12)])
def test_his_hurts_hinder_him_in_the_next(table, edition, kept, total):
    table(f"rule set edition {edition} \n character set Aldric fatigue=1 injury=2 wound=1")
    table.begin(company("Van", "Pikes", "Aldric"))
    table("chronicle initiative --roll attackers=12 --roll defenders=6")
    table("chronicle order Van advance --roll order=12")
    assert (table.test.roll.dice, table.test.roll.kept, table.test.total) == (3, kept, total)


@pytest.mark.parametrize(("roll", "hurt"), [(4, {}), (14, {"injury": 1}), (15, {"wound": 1})])
def test_a_soldiers_hit_is_an_injury_or_at_three_degrees_a_wound(table, led, roll, hurt):
    table("character set Vex combat-defence=5")
    led(vex="20,19", guard="endurance=9")
    table(f"""
        chronicle coordinate Brienne Pikes --attack Guard --roll coordinate=18
        chronicle attack Pikes Guard --roll attack={roll}
        battle end
    """)
    assert skills(table, "Vex") == {"combat-defence": 5, **hurt}


@pytest.mark.parametrize(("edition", "left"), [(2, [0, 1, 1]), (1, [4, 3, 2])])
def test_hurts_heal_month_by_month(table, edition, left):
    table(f"rule set edition {edition} \n character set Vex fatigue=4 injury=3 wound=2")
    give(table.world, commands.Advance(months=1))
    assert list(skills(table, "Vex").values()) == left


def test_a_rewind_brings_back_the_hurts_that_have_healed(valdor):
    valdor.play("character add Vex --faction Valdor --skill wound=2 \n advance --months 1")
    assert valdor("character show Vex")["skills"] == {"wound": 1}
    valdor("rewind 1203-01-31")
    assert valdor("character show Vex")["skills"] == {"wound": 2}
