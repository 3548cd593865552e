"""Answers to a GM's questions. Nothing here writes."""

from typing import TYPE_CHECKING

from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.reports import (
        audits,
        battle_odds,
        battles,
        careers,
        charts,
        consequences,
        differences,
        double_entry,
        errata,
        following,
        forecasts,
        history,
        journal,
        listings,
        maps,
        markups,
        milestones,
        outlooks,
        queries,
        reasons,
        replaying,
        replays,
        rules_and_rolls,
        sentences,
        spans,
        status,
        stories,
        story_money,
        story_notes,
        story_parts,
        timelines,
        traces,
        treasuries,
        views,
        workers,
    )
else:
    __getattr__ = modules_of(__name__)
