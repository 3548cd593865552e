"""What Chronicle gives Warledger."""

from collections.abc import Iterable
from typing import Any

from ledger.events.base import Event
from ledger.games import chronicle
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


class Chronicle(Game):
    name = "chronicle"
    groups = {
        "chronicle": "A Chronicle war at the table: companies on the map, and the epic clash."
    }

    def events(self) -> Iterable[type[Event]]:
        return declared_in(
            Event, chronicle.map_events, chronicle.board_events, chronicle.lasting_events
        )

    def projections(self) -> Iterable[Projection]:
        return [chronicle.projection.projection]

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(Command, chronicle.map_commands, chronicle.board_commands)

    def settings(self) -> Iterable[Setting[Any]]:
        return chronicle.settings.ALL

    def profile(self) -> type[Profile]:
        return chronicle.profile.ChronicleProfile

    def battles(self) -> BattleRules:
        return chronicle.battle.CHRONICLE_BATTLE

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        # Most campaigns have nobody to heal, and need not load these rules.
        tolls = set(chronicle.settings.TOLLS)
        if any(not tolls.isdisjoint(each.skills) for each in world.characters.values()):
            yield from chronicle.wounds.heal(world, day)
