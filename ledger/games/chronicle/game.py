"""What Chronicle gives Warledger."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.games import chronicle
from ledger.plugin.commands import Command
from ledger.plugin.events import Event, Events
from ledger.plugin.game import Game, declared_in
from ledger.plugin.values import Day, Dice, Setting
from ledger.plugin.world import Projection, World

if TYPE_CHECKING:
    from ledger.plugin.battles import BattleRules, Profile


class Chronicle(Game):
    name = "chronicle"
    locales = Path(__file__).with_name("locales")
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
