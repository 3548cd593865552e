"""The modifiers of a charge, a combat, a battery's fire and a morale test, each under its cause."""

from typing import get_args

from ledger.games.empire.events import Regiment, Status
from ledger.plugin.values import Refused
from ledger.plugin.words import say

_STATUSES = get_args(Status)
_AT_A_COLUMN = "artillery against a column (ours)"


def morale_advantage(ours: Regiment, theirs: Regiment) -> int:
    """Status counts only between equal levels."""
    by_status = _STATUSES.index(ours.status) - _STATUSES.index(theirs.status)
    return max(0, ours.level - theirs.level or by_status)


def _counting(modifiers: dict[str, int]) -> dict[str, int]:
    return {cause: int(value) for cause, value in modifiers.items() if value}


def of_combat(ours: Regiment, theirs: Regiment, *, charging: bool, frontal: bool) -> dict[str, int]:
    in_line = ours.arm == "cavalry" and ours.formation == "line" and not ours.disordered
    in_column = theirs.formation == "column"
    return _counting(
        {
            "higher morale": morale_advantage(ours, theirs),
            "losses": -ours.losses,
            "large" if ours.bases > 2 else "small": ours.bases - 2,
            "enemy in disorder": 2 * (charging and theirs.disordered),
            "elan": charging and ours.elan,
            "tenacity": frontal and ours.tenacity,
            "line against a cavalry column": in_line and in_column and theirs.arm == "cavalry",
            _AT_A_COLUMN: ours.has_guns and in_column,
        }
    )


def of_both(
    ours: Regiment, theirs: Regiment, *, charge: bool, countered: bool, flank: bool
) -> tuple[dict[str, int], dict[str, int]]:
    """Of the unit that attacks, and of its enemy."""
    if countered and (flank or theirs.disordered or not charge):
        raise Refused(say("Only a unit in order, and charged from the front, can counter-charge."))
    return (
        of_combat(ours, theirs, charging=charge, frontal=True),
        of_combat(theirs, ours, charging=countered, frontal=not flank),
    )


def of_fire(ours: Regiment, theirs: Regiment) -> tuple[dict[str, int], dict[str, int]]:
    """Of the guns, and of their target, which has only its die."""
    if not ours.has_guns:
        raise Refused(say("Only artillery fires."))
    in_column = theirs.formation == "column"
    return _counting({"losses": -ours.losses, _AT_A_COLUMN: in_column}), {}


def of_morale(ours: Regiment) -> dict[str, int]:
    return _counting({"losses": -ours.losses, "disorder": -ours.disordered})
