"""What the hex battle gives Warledger."""

from collections.abc import Iterable
from typing import Any

from ledger.events.base import Event
from ledger.games import gurps
from ledger.rules.command import Command
from ledger.rules.fighting import BattleRules
from ledger.rules.game import Game
from ledger.rules.profiles import Profile
from ledger.values.settings import Setting
from ledger.values.stored import declared_in
from projections.projection import Projection


class Gurps(Game):
    name = "gurps"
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
