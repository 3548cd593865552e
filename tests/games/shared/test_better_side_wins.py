import pytest

from ledger.events.battles import SIDES, other_side
from tests.games.shared.arena import tallies, wins

VETERANS = {"men": 500, "skill": 15, "weapon": 4, "armour": 5}
LEVIES = {"men": 500, "skill": 9, "weapon": 1, "armour": 1}
RUNS = 30


@pytest.mark.parametrize("better", SIDES)
@pytest.mark.parametrize(
    ("system", "clash"),
    [("chronicle", "quick"), ("chronicle", "epic"), ("mahar", None), ("empire", None)],
)
def test_a_far_better_side_wins_and_the_loser_loses_men(system, clash, better):
    forces = ([VETERANS if side == better else LEVIES] * 2 for side in SIDES)
    fought = tallies(*forces, RUNS, clash and {"chronicle-clash": clash}, system=system)
    assert wins(fought)[better] > 0.7 * RUNS
    assert all(each.losses[other_side(each.victors)] > 0 for each in fought if each.victors)
