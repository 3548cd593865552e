"""A typed die is used, or the GM is told that it is not. Keys are listed without results."""

import pytest

from ledger import commands
from ledger.campaign.games import installed_games
from tests.gm import GM

MUSTER = """
    faction add Valdor
    faction add Karsk
    unit raise Pikes --faction Valdor --men 500 --skill 12 --free
    unit raise Guard --faction Karsk --men 400 --skill 11 --free
    unit raise Levy --faction Karsk --men 400 --skill 11 --free
"""
FORD = "Ford --attacker Pikes --defender Guard"
KEY = "battle/1203-01-01/ford"


@pytest.fixture
def hosts(gm):
    gm.play(MUSTER)
    return gm


@pytest.mark.parametrize("system", ["gurps", "mahar", "chronicle", "empire", "last-war"])
def test_the_keys_that_are_listed_can_be_typed_and_are_those_that_are_rolled(hosts, system):
    keys = [roll["key"] for roll in hosts(f"battle keys {FORD} --system {system}")["rolls"]]
    with hosts.open() as campaign:
        for key in keys[:: len(keys) // 20 + 1]:
            campaign.execute(commands.Reroll(key=key), dry_run=True)
    hosts(f"battle fight {FORD} --system {system}")
    assert hosts("battle show")["rolls"][0]["key"] in keys


def test_the_list_knows_nothing_of_the_real_dice(hosts):
    other = GM("other.db")
    other.play("init --start 1203-01-01 --seed another" + MUSTER)
    assert other(f"battle keys {FORD}") == hosts(f"battle keys {FORD}")
    for each in (hosts, other):
        each(f"battle begin {FORD}")
    assert other("dice list") == hosts("dice list") == hosts("battle keys Ford")
    assert f"{KEY}/1/pikes/action/1" in hosts.reads("dice list")


def test_a_misspelt_key_is_refused_before_the_battle_and_during_it(hosts):
    for _ in range(2):
        assert 'mean "attack"' in hosts.is_refused(f"dice set {KEY}/1/pikes/1/atack 40")
        assert 'mean "pikes"' in hosts.is_refused(f"dice reroll {KEY}/1/pikse/1/attack")
        hosts.is_refused(f"dice set {KEY}/pikes/attack 40")
        hosts(f"dice set {KEY}/1/pikes/1/attack 40")
        hosts.tries(f"battle begin {FORD}")
    hosts.is_refused(f"dice set {KEY}/1/levy/1/attack 40")
    hosts.is_refused(f"dice set {KEY}/1/pikes/initiative 7")
    hosts("gurps turn")
    assert "has been rolled" in hosts.is_refused(f"dice set {KEY}/1/pikes/action/1 6")


def test_a_die_that_the_battle_does_not_use_is_named(hosts):
    misnamed, absent = "battle/1203-01-01/frod/1/first", f"{KEY}/1/levy/action/1"
    assert '"frod"' in hosts(f"dice set {misnamed} 1")["warnings"][0]
    hosts.play(f"dice set {absent} 1 \n dice set {KEY}/1/first 1")
    (warning,) = hosts(f"battle fight {FORD}")["warnings"]
    assert (misnamed in warning, absent in warning, "ford/1/first" in warning) == (
        True,
        True,
        False,
    )


def test_a_key_that_an_earlier_release_took_is_no_conflict_in_a_correction(hosts):
    stored = f'{{"key":"{KEY}/1/pikse/atack","value":4}}'
    with hosts.open() as campaign:
        campaign.execute(installed_games().commands.decode("dice set", 1, stored))
    hosts("correct 2 treasury=5")
    assert [each["data"]["value"] for each in hosts.events("RollTyped")] == [4]


@pytest.mark.parametrize("begun", [False, True])
def test_a_typed_die_outlasts_the_mending_of_the_names_in_its_key(hosts, begun):
    key, raised = f"{KEY}/1/pikes/action/1", hosts.events("UnitRaised")[0]["entry"]
    if begun:
        hosts(f"battle begin {FORD}")
    hosts(f"dice set {key} 6")
    hosts("battle fight Ford" if begun else f"battle fight {FORD}")
    hosts("correct", raised, "name=Spears")
    hosts("correct", hosts.events("BattleBegan")[0]["entry"], "name=Bridge")
    assert [roll["key"] for roll in hosts("battle show Bridge")["rolls"] if roll["typed"]] == [key]
