"""The numbers of Mahar that a house rule can change."""

from ledger.plugin.values import Settings, folded_names, share, whole

ALL = Settings()
_small = whole(0, 1_000)

DYING = ALL.given("mahar-dying", "0.05", share, "Share of a unit that a serious wound leaves dying")
RECOVERY = ALL.given("mahar-recovery", "3", whole(1), "Turns without damage that restore Morale")
DIFFICULTY = ALL.ours("mahar-difficulty", "14", _small, "What a level and 2d6 must reach")
EXCELLENT = ALL.ours("mahar-excellent", "6", _small, "The margin of an Excellent success")
HEALERS = ALL.ours(
    "mahar-healer-skills",
    "physician, surgery, first aid, medicine",
    folded_names,
    "With any in its faction, an automatic side treats its dying",
)
TURNS = ALL.ours("mahar-turns", "60", whole(1, 1_000), "Turns after which the battle is a draw")
