"""What Bataille Empire gives Warledger."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.games import empire
from ledger.plugin.commands import Command
from ledger.plugin.events import Event, Events
from ledger.plugin.game import Game, Page, declared_in
from ledger.plugin.questions import Question
from ledger.plugin.values import Day, Dice, Setting
from ledger.plugin.world import Projection, World

if TYPE_CHECKING:
    from ledger.plugin.battles import BattleRules, Profile


class Empire(Game):
    name = "empire"
    locales = Path(__file__).with_name("locales")
    groups = {"empire": "Bataille Empire: the order of battle, groups, modifiers and results."}
    templates = Path(__file__).with_name("templates")
    pages = (Page("/empire", "aids", answer="answer"),)
    places = {
        "empire corps": "/empire#corps",
        "empire group": "/empire#aids",
        "empire modifiers": "/empire#aids",
    }

    def events(self) -> Iterable[type[Event]]:
        return declared_in(Event, empire.events)

    def projections(self) -> Iterable[Projection]:
        return [empire.projection.projection]

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(Command, empire.commands)

    def questions(self) -> Iterable[type[Question[Any]]]:
        return declared_in(Question, empire.questions)

    def settings(self) -> Iterable[Setting[Any]]:
        return empire.settings.ALL

    def profile(self) -> type[Profile]:
        return empire.profile.EmpireProfile

    def battles(self) -> BattleRules:
        return empire.battle.EMPIRE_BATTLE

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        return empire.profile.recover(world, day, dice)
