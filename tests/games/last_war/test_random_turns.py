"""Whatever the players order, the turn is resolved and the books balance."""

import os
from itertools import combinations
from random import Random

import pytest

from ledger import commands

FACTIONS = ("Valdor", "Karsk", "Ilmar")
IN_PLACE = (
    *("defend", "react", "conquer", "besiege", "assault", "plunder", "massacre", "sack", "burn"),
    *("slave raid", "blockade", "piracy", "forced march", "conquer", "besiege", "assault"),
)
DEALINGS = ("declare war", "make peace", "break alliance", "grant passage", "revoke passage")
GAMES = int(os.environ.get("WARLEDGER_TEST_GAMES", "3"))


def any_order(table, faction, chance, borders):
    other = chance.choice([each for each in FACTIONS if each != faction])
    armies = [
        army for army in table.campaign.status().armies if (army.lent_to or army.faction) == faction
    ]
    if not armies or chance.random() < 0.1:
        return chance.choice([f"ally: {other}, a pact", *(f"{verb}: {other}" for verb in DEALINGS)])
    army, way = chance.choice(armies), []
    for _ in range(chance.randint(1, 4)):
        way.append(chance.choice(borders[way[-1] if way else army.region]))
    march = chance.choice(["move"] * 5 + ["forced march", "lend", "return"])
    unit, name = chance.choice(army.units), f"New {faction} {chance.randrange(99)}"
    of_the_realm = [
        f"raise {name}: 200 archers, in {chance.choice(['Moor', army.region])}, into {army.name}",
        *(f"recruit {unit}: 100", f"detach {unit}: 15 as {name}", f"repair {army.name}"),
        *(f"build {army.region}: city", f"send {other}: 9", f"disband {unit}"),
    ]
    return chance.choice(
        [f"{march} {army.name}: {' > '.join(way)}"] * 4
        + [f"{verb} {army.name}" for verb in chance.sample(IN_PLACE, 8)]
        + [
            f"split {army.name}: Band {faction} {chance.randrange(99)} = {chance.choice(army.units)}"
        ]
        + [f"merge {army.name}: {chance.choice(armies).name}"]
        + chance.sample(of_the_realm, 4)
    )


def any_sheet(table, faction, chance, borders):
    orders = []
    for _ in range(16):
        longer = [*orders, any_order(table, faction, chance, borders)]
        orders = longer if table.check("|".join(longer), faction).ok else orders
    return "|".join(orders)


def men(table):
    return sum(unit.men + unit.wounded for unit in table.campaign.status().units)


def enemies_at_ease(table):
    """Pairs of enemy armies that share the field without being locked in battle."""
    idle = [
        army
        for army in table.campaign.status().armies
        if not (army.doing or table.region(army.region).besieged_by)
        if not any("Fleet" in unit for unit in army.units)
    ]
    return [
        (one.name, other.name)
        for one, other in combinations(idle, 2)
        if one.region == other.region
        if (other.lent_to or other.faction) in table.state(one.lent_to or one.faction).at_war_with
    ]


@pytest.mark.parametrize("seed", range(GAMES))
def test_random_sheets_lose_no_man_unaccounted_and_replay_from_zero(war, seed):
    chance = Random(seed)
    borders = {each.name: war.region(each.name).borders for each in war.campaign.status().regions}
    war.do(
        commands.OpenRoute(name="Run", faction="Karsk", port=["Haven", "Vale"], sea=["Sea"]),
        commands.RuleWar(faction="Ilmar", other="Karsk"),
        commands.RuleAlliance(faction="Ilmar", other="Valdor"),
    )
    war("region set Vale population=9")
    for faction in FACTIONS:
        war.muster(f"{faction} Fleet", faction, "Sea", kind="ships")
        for army in (f"{faction} Van", f"{faction} Rear"):
            war.muster(army, faction, chance.choice(["Vale", "Ford", "Moor", "Keep"]), 3_000)
            war.enlist(army, f"{army} Horse", chance.randint(20, 4_000), "cavalry")
    expected = start = men(war)
    for _ in range(4):
        story = war.turn(**{each: any_sheet(war, each, chance, borders) for each in FACTIONS})
        expected -= sum(each.dead for each in story.of("CasualtiesTaken"))
        expected -= sum(each.lost + each.lost_wounded for each in story.of("MenLost"))
        expected -= sum(each.men + each.wounded for each in story.of("UnitLostWithCity"))
        expected -= sum(each.men + each.wounded for each in story.of("UnitDisbanded"))
        expected += sum(each.men for each in story.of("LevyCalled"))
        expected -= sum(each.men for each in story.of("LevyScattered"))
        assert men(war) == expected
        assert enemies_at_ease(war) == []
    assert expected < start
    world = war.world()
    assert war("verify")["ok"]
    war("rebuild")
    assert war.world() == world
