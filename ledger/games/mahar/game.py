"""What Mahar gives Warledger."""

from collections.abc import Iterable
from typing import Any

from ledger.events.base import Event
from ledger.games import mahar
from ledger.rules.command import Command
from ledger.rules.fighting import BattleRules
from ledger.rules.game import Game
from ledger.rules.profiles import Profile
from ledger.values.settings import Setting
from ledger.values.stored import declared_in
from projections.projection import Projection


class Mahar(Game):
    name = "mahar"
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
