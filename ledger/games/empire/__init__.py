"""Bataille Empire cavalry, for play with miniatures."""

from typing import TYPE_CHECKING

from ledger.plugin.game import modules_of

if TYPE_CHECKING:
    from ledger.games.empire import (
        battle,
        commands,
        events,
        profile,
        projection,
        questions,
        settings,
        views,
    )
else:
    __getattr__ = modules_of(__name__)
