"""What every campaign has, declared as a game is: units, money, the map and the clock."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from ledger import events, rules
from ledger.events.base import Event
from ledger.rules import books, realm, upkeep
from ledger.rules.command import Command, Events
from ledger.rules.game import Game, ScenarioStep, View
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.settings import Setting
from ledger.values.stored import declared_in
from projections.fold import CORE_PROJECTIONS
from projections.projection import Projection
from projections.world import World


class Core(Game):
    name = "core"
    groups = {
        "faction": "Factions and their treasuries.",
        "contract": "Payments that fall due again and again.",
        "loan": "Loans, and their instalments.",
        "character": "Trainers and commanders.",
        "unit": "Raise, change and look at units.",
        "battle": "Battles and their aftermath.",
        "region": "The regions of the map.",
        "army": "Units that stand and move together.",
        "rule": "House rules: settings that hold from the day they are set.",
        "dice": "Physical dice and rerolls, for rolls to come.",
    }

    def events(self) -> Iterable[type[Event]]:
        of_units = events.units, events.payday, events.training, events.profiles
        of_war = events.battles, events.fates, events.realm, events.maps
        return declared_in(
            Event, events.campaign, events.factions, events.books, *of_units, *of_war
        )

    def projections(self) -> Iterable[Projection]:
        return CORE_PROJECTIONS

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(
            Command,
            *(rules.milestones, rules.clock, rules.house_rules, rules.rolls, rules.rosters),
            *(upkeep.treasuries, upkeep.characters, upkeep.recruiting, upkeep.reorganising),
            *(upkeep.rulings, upkeep.payday, upkeep.training, upkeep.aftermath, rules.battles),
            *(upkeep.equipment, realm.regions, realm.armies, books.contracts, books.loans),
            realm.maps,
        )

    def settings(self) -> Iterable[Setting[Any]]:
        return (*upkeep.settings.ALL, *realm.settings.ALL)

    def views(self) -> Mapping[str, View]:
        return books.views.VIEWS

    def scenario_sections(self) -> Mapping[str, tuple[str, type[Command]]]:
        return {
            "contract": ("army", books.contracts.AddContract),
            "loan": ("army", books.loans.AddLoan),
        }

    def scenario_steps(self, section: str, item: dict[str, Any]) -> Iterable[ScenarioStep]:
        rulings: dict[str, type[Command]] = {
            "faction": upkeep.treasuries.SetFaction,
            "unit": upkeep.rulings.SetUnit,
        }
        if section in rulings and "payroll" in item:
            fields = {section: item.get("name", ""), "payroll": item.pop("payroll")}
            yield ScenarioStep(rulings[section], fields)

    def each_day(self, world: World, day: Day, dice: Dice) -> Events:
        return upkeep.aftermath.rest(world, day, dice)

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        return chain(
            upkeep.payday.payday(world, day, dice),
            upkeep.training.settle_training(world, day, dice),
        )
