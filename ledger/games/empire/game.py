"""What Bataille Empire gives Warledger."""

from collections.abc import Iterable
from typing import Any

from ledger.events.base import Event
from ledger.games import empire
from ledger.rules.command import Command, Events
from ledger.rules.fighting import BattleRules
from ledger.rules.game import Game
from ledger.rules.profiles import Profile
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.settings import Setting
from ledger.values.stored import declared_in
from projections.projection import Projection
from projections.world import World


class Empire(Game):
    name = "empire"
    groups = {"empire": "Bataille Empire: the order of battle, groups, modifiers and results."}

    def events(self) -> Iterable[type[Event]]:
        return declared_in(Event, empire.events)

    def projections(self) -> Iterable[Projection]:
        return [empire.projection.projection]

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(Command, empire.commands)

    def settings(self) -> Iterable[Setting[Any]]:
        return empire.settings.ALL

    def profile(self) -> type[Profile]:
        return empire.profile.EmpireProfile

    def battles(self) -> BattleRules:
        return empire.battle.EMPIRE_BATTLE

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        return empire.profile.recover(world, day, dice)
