"""The rounds of a battle, between hosts and with dice that are made to measure."""

from collections import Counter

import pytest

from ledger.games.last_war.battle.combat import Combat, morale_rolls, morale_weights
from ledger.games.last_war.battle.hosts import Host, SlotTroops
from ledger.games.last_war.events.postures import Plan
from ledger.games.last_war.settings import TROOP_VALUES
from ledger.values.dice import Dice, Roll
from ledger.values.fixed import ONE

SECTORS = ("centre", "left", "right")


class Loaded:
    """A die shows what is given for the end of its key, up to its sides, and otherwise 1."""

    def __init__(self, faces):
        self.faces = faces

    def roll(self, key, sides):
        face = next((face for end, face in self.faces.items() if key.endswith(end)), 1)
        return Roll(key=key, sides=sides, value=min(face, sides))


def host(men=1_000, slots=SECTORS, kind="militia", tech=8, tactic="balanced", **more):
    values = dict.fromkeys(TROOP_VALUES, 0) | {k: v * ONE for k, v in more.pop("has", {}).items()}
    troops = [SlotTroops(slot, kind, {nth: men}, men, values) for nth, slot in enumerate(slots, 1)]
    usual = {"plan": Plan(), "morale": 0, "on_hostile_ground": False}
    return Host(troops=troops, men=men * len(slots), tactic=tactic, tech=tech * ONE, **usual | more)


class Fought:
    def __init__(self, attackers, defenders, dice=None, damage=0.06):
        hosts = {"attackers": attackers, "defenders": defenders}
        rules = {"round-damage": str(damage)}
        self.events = list(self._all(Combat(hosts, rules, Loaded(dice or {}), "test")))

    def _all(self, combat):
        self.result = yield from combat.fight()

    def of(self, kind, side="defenders"):
        return [each for each in self.events if each.kind == kind and each.side == side]

    def targets(self, number=1):
        blows = self.of("SectorStruck", "attackers")
        return {blow.slot: blow.target for blow in blows if blow.round == number}


def harmless(**more):
    """It loses men, but takes none."""
    return host(has={"lethality": -1_000_000}, **more)


def test_each_sector_fights_the_one_opposite_unless_it_has_priorities():
    assert Fought(host(), host()).targets() == {
        "centre": "centre",
        "left": "right",
        "right": "left",
    }
    plan = Plan(targets={"left": ("centre",), "centre": ("left", "right")})
    assert Fought(host(plan=plan), host()).targets() == {
        "centre": "left",
        "left": "centre",
        "right": "left",
    }


@pytest.mark.parametrize(
    ("attackers", "defenders", "die", "felled"),
    [
        ({}, {}, 1, 450),
        ({}, {}, 6, 750),
        ({"has": {"offence": 2}}, {}, 1, 540),
        ({}, {"has": {"survival": 5}}, 1, 300),
        ({"has": {"superiority": 2, "lethality": 5}}, {}, 1, 810),
        ({"kind": "cavalry"}, {"kind": "archers"}, 1, 540),
        ({"kind": "archers"}, {"kind": "cavalry"}, 1, 375),
        ({"tactic": "defensive"}, {"tactic": "offensive"}, 1, 495),
        ({}, {"slots": ("left",)}, 1, 495),
    ],
)
def test_the_damage_of_a_blow(attackers, defenders, die, felled):
    fought = Fought(host(10_000, **attackers), host(10_000, **defenders), {"centre": die})
    assert fought.of("SectorStruck", "attackers")[0].losses == felled


@pytest.mark.parametrize(("lost", "chance"), [(299, None), (300, 40), (599, 40), (600, 80)])
def test_a_sector_may_break_from_three_tenths_lost_and_twice_as_easily_from_six(lost, chance):
    fought = Fought(host(), harmless(), damage=round(lost / 750, 6))
    tests = [each for each in fought.of("SectorTested") if each.round == 1]
    assert [100 - each.holds_up_to for each in tests] == ([chance] * 3 if chance else [])


@pytest.mark.parametrize(("die", "next_target"), [(60, "centre"), (61, "centre reserve")])
def test_the_reserve_steps_in_when_its_sector_breaks_and_has_its_own_count(die, next_target):
    defenders = harmless(slots=(*SECTORS, "centre reserve"))
    fought = Fought(host(), defenders, {"1/defenders/centre/break": die}, damage=0.4)
    assert fought.targets(2)["centre"] == next_target
    second = next(each for each in fought.of("SectorTested") if each.round == 2)
    assert second.lost == (600 if die == 60 else 300)


def test_no_result_in_eight_rounds_is_a_stalemate():
    result = Fought(host(), host()).result
    assert (result.rounds, result.loser) == (8, None)


def test_morale_is_tested_at_each_fifth_lost():
    # 7.5% a round passes 20%, 40% and 60% in these rounds.
    fought = Fought(host(), harmless(), damage=0.1)
    assert [each.round for each in fought.of("MoraleTested")] == [3, 6, 8]


def odds(test):
    return test.passes_up_to, test.rolls[0].sides - test.passes_up_to


def test_a_broken_sector_brings_a_test_and_a_penalty_but_only_one_test_a_round():
    fought = Fought(host(), harmless(), {"5/defenders/left/break": 100}, damage=0.1)
    tests = fought.of("MoraleTested")
    assert [(each.round, odds(each)) for each in tests[:2]] == [(3, (2, 1)), (5, (2, 2))]
    assert len({each.round for each in tests}) == len(tests)


def test_hostile_ground_is_a_penalty_only_after_the_sixth_round():
    fought = Fought(host(), harmless(on_hostile_ground=True), damage=0.1)
    assert [odds(each) for each in fought.of("MoraleTested")] == [(2, 1), (2, 1), (2, 2)]


@pytest.mark.parametrize(
    ("attackers", "defenders", "expected"),
    [
        ({}, {"morale": 2}, (4, 1)),
        ({}, {"morale": -2}, (2, 3)),
        ({"men": 500}, {}, (3, 1)),
        ({}, {"tech": 3}, (3, 4)),
    ],
)
def test_traits_numbers_and_tech_weigh_on_morale(attackers, defenders, expected):
    fought = Fought(host(**attackers), harmless(**defenders), damage=0.1)
    assert odds(fought.of("MoraleTested")[0]) == expected


@pytest.mark.parametrize(("failures", "defeat"), [(1, "retreat"), (2, "rout"), (3, "disaster")])
def test_one_failure_is_a_retreat_two_a_rout_and_three_a_disaster(failures, defeat):
    dice = {f"morale/{nth + 1}": 99 for nth in range(failures)}
    result = Fought(host(), harmless(), dice, damage=0.1).result
    assert (result.rounds, result.loser, result.defeat) == (3, "defenders", defeat)


def test_losing_every_sector_is_a_disaster_without_a_test():
    fought = Fought(host(), harmless(), {"break": 100}, damage=0.4)
    assert (fought.result.defeat, fought.of("MoraleTested")) == ("disaster", [])


def test_tech_eight_with_a_sector_lost_fails_half_a_quarter_and_an_eighth_of_the_time():
    weights, dice, runs = morale_weights(8 * ONE, 0, 1), Dice("seed", {}), 8_000
    failures = Counter(morale_rolls(dice, str(run), *weights)[1] for run in range(runs))
    or_worse = [sum(failures[n] for n in range(least, 4)) / runs for least in (1, 2, 3)]
    assert weights == (2, 2)
    assert or_worse == pytest.approx([0.5, 0.25, 0.125], abs=0.015)
