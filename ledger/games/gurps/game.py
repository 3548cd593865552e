"""What the hex battle gives Warledger."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.games import gurps
from ledger.plugin.commands import Command
from ledger.plugin.events import Event
from ledger.plugin.game import Game, declared_in
from ledger.plugin.values import Setting
from ledger.plugin.world import Projection

if TYPE_CHECKING:
    from ledger.plugin.battles import BattleRules, Profile


class Gurps(Game):
    name = "gurps"
    title = "GURPS"
    locales = Path(__file__).with_name("locales")
    groups = {"gurps": "The hex battle at the table, one action at a time."}

    def events(self) -> Iterable[type[Event]]:
        return declared_in(Event, gurps.events)

    def projections(self) -> Iterable[Projection]:
        return [gurps.projection.projection]

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(Command, gurps.commands)

    def settings(self) -> Iterable[Setting[Any]]:
        return gurps.settings.ALL

    def profile(self) -> type[Profile]:
        return gurps.profile.Missiles

    def battles(self) -> BattleRules:
        return gurps.battle.HEX_BATTLE
