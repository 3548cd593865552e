"""The numbers of the Chronicle war that a house rule can change."""

import re

from ledger.plugin.values import Settings, edition, folded, one_of, points, share, whole
from ledger.plugin.words import listed, say

ALL = Settings()
HIGHEST_RANK = 30
_USUAL_RANKS = (
    "warfare 3, status 2, persuasion 3, agility 2, fighting 3, damage 3, combat-defence 9, move 4"
)
_SPECIALTIES = ("warfare-command", "warfare-coordinate", "warfare-strategy")


def ability_named(skill: str) -> str:
    """The same for "Warfare (Command)" as for warfare-command."""
    return "-".join(re.findall(r"[^\W_]+", folded(skill))).replace("defense", "defence")


def _ranks(text: str) -> dict[str, int]:
    """An ability that is left out keeps its usual rank."""
    usual = points()(_USUAL_RANKS)
    given = {ability_named(name): rank for name, rank in points()(text).items()}
    known = (*usual, *_SPECIALTIES)
    if not all(name in known and 0 <= rank <= HIGHEST_RANK for name, rank in given.items()):
        raise ValueError(
            say(
                "must give ranks from 0 to {highest_rank} to some of {known}",
                *(HIGHEST_RANK, listed(known)),
            )
        )
    return usual | given


HIT_POINTS = ALL.given(
    "chronicle-hit-points",
    "1",
    whole(1, 100),
    "PV for each rank of Endurance; 3 makes clashes last",
)
RANKS = ALL.ours(
    "chronicle-ranks",
    _USUAL_RANKS,
    _ranks,
    "The ranks of a character who lacks the skill, and of a nameless commander",
)
WEAR_COSTS = ALL.ours("chronicle-wear-men", "0.1", share, "Share of its men lost with each Wear")
INTEGRITY_COSTS = ALL.ours(
    "chronicle-integrity-men", "0.2", share, "Share of its men lost with each point of Integrity"
)
AUTOMATIC_CLASH = ALL.ours(
    "chronicle-clash", "quick", one_of("quick", "epic"), "The clash that automatic sides fight"
)
TURNS = ALL.ours("chronicle-turns", "40", whole(1, 1_000), "War turns until it is a draw")
ROUNDS = ALL.ours("chronicle-rounds", "40", whole(1, 1_000), "Rounds until an epic clash is a draw")
TENSION = ALL.given(
    "chronicle-tension", "1", whole(0, 100), "Morale that a troop with no leader loses each round"
)
TENSION_AT_THE_LAST = ALL.ours(
    "chronicle-last-morale",
    "holds",
    one_of("holds", "gives-way", "breaks"),
    "At its last point such a troop holds, gives way by a state, or breaks as in the original",
)
LOOT = ALL.ours("chronicle-loot", "0", whole(), "Coins that the sack of a start area yields")
WOUNDS = ALL.ours(
    "chronicle-wounds",
    "recorded",
    one_of("recorded", "lasting"),
    "Whether a leader's fatigue, injuries and wounds are only told, or hinder him until they heal",
)
WOUND_DEGREES = ALL.ours(
    "chronicle-wound-degrees", "3", whole(1, 5), "Degrees from which a soldier's hit is a wound"
)
TOLLS = ("fatigue", "injury", "wound")
HEALING = ALL.ours(
    "chronicle-healing",
    "fatigue 10, injury 2, wound 1",
    points(TOLLS),
    "How much of each a leader recovers from in a month",
)

edition(2, {TENSION_AT_THE_LAST: "gives-way", LOOT: "500000", WOUNDS: "lasting"})
edition(3, {TENSION_AT_THE_LAST: "breaks"})
