"""What Mahar gives Warledger."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.games import mahar
from ledger.plugin.commands import Command
from ledger.plugin.events import Event
from ledger.plugin.game import Game, declared_in
from ledger.plugin.values import Setting
from ledger.plugin.world import Projection

if TYPE_CHECKING:
    from ledger.plugin.battles import BattleRules, Profile


class Mahar(Game):
    name = "mahar"
    locales = Path(__file__).with_name("locales")
    groups = {"mahar": "A Mahar battle at the table, one action at a time."}

    def events(self) -> Iterable[type[Event]]:
        return declared_in(Event, mahar.events)

    def projections(self) -> Iterable[Projection]:
        return [mahar.projection.projection]

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(Command, mahar.commands)

    def settings(self) -> Iterable[Setting[Any]]:
        return mahar.settings.ALL

    def profile(self) -> type[Profile]:
        return mahar.profile.MaharProfile

    def battles(self) -> BattleRules:
        return mahar.battle.MAHAR_BATTLE
