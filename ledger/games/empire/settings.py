"""The numbers of Bataille Empire that a house rule can change."""

from ledger.plugin.values import Settings, edition, points, share, whole

ALL = Settings()
_small = whole(0, 1_000)

SMALL_GAME = ALL.given("empire-divisions-200", "3", _small, "Most divisions up to 200 points")
MIDDLE_GAME = ALL.given("empire-divisions-300", "5", _small, "Most divisions up to 300 points")
LARGE_GAME = ALL.ours("empire-divisions-above", "7", _small, "Most divisions above 300 points")
BANDS = ALL.ours(
    "empire-bands",
    "loss 1, disorder 3, two losses 5, eliminated 7",
    points(("loss", "disorder", "two losses", "eliminated")),
    "The margin of defeat from which a unit suffers each",
)
MORALE_TEST = ALL.ours("empire-morale-test", "6", _small, "What a die and the level must reach")
MEN_LOST = ALL.ours("empire-men-lost", "0.1", share, "Share of its men lost with each loss")
RECOVERY = ALL.ours("empire-recovery", "1", _small, "Cohesion that comes back each month")
ACTIONS = ALL.ours("empire-actions", "30", whole(1, 1_000), "Actions a unit until it is a draw")
COMMAND_POINTS = ALL.ours(
    "empire-command-points", "0", _small, "Command points of a division in a turn; 0 counts none"
)
MOVE_COST = ALL.ours("empire-move-cost", "1", _small, "Command points to move a unit or a group")

edition(2, {COMMAND_POINTS: "3"})
