"""What every campaign has, declared as a game is: units, money, the map and the clock."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from ledger import events, rules
from ledger.events.base import Event
from ledger.rules import books, house, realm, upkeep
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
        "rule": "House rules: settings, and your own book of fields, rules and tables.",
        "dice": "Roll dice, or type in and reroll those to come.",
    }
    naming = {
        "units": "unit units pay_order",
        "factions": "faction owner holder lent_to captor payer payee borrower lender",
        "regions": "region left borders",
        "armies": "army",
        "characters": "commander trainers",
    }

    def events(self) -> Iterable[type[Event]]:
        of_units = events.units, events.payday, events.training, events.profiles
        of_war = events.battles, events.fates, events.realm, events.maps
        of_the_gm = events.campaign, events.house, events.narration
        return declared_in(Event, *of_the_gm, events.factions, events.books, *of_units, *of_war)

    def projections(self) -> Iterable[Projection]:
        return CORE_PROJECTIONS

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(
            Command,
            *(rules.internal_commands, rules.clock, rules.house_rules, rules.rolls, rules.rosters),
            *(upkeep.treasuries, upkeep.characters, upkeep.recruiting, upkeep.reorganising),
            *(upkeep.rulings, upkeep.payday, upkeep.training, upkeep.aftermath, rules.battles),
            *(upkeep.equipment, realm.regions, realm.armies, books.contracts, books.loans),
            *(rules.narrating, realm.maps, house.commands),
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

    def keeping(self) -> rules.outcomes.Keeping:
        # It says how the book's effects are fitted.
        _ = house.changes
        ended = events.campaign.OutcomesKept, events.units.UnitDestroyed
        return rules.outcomes.Keeping(
            turns={events.house.BattleRulesBegan: events.house.BattleRulesEnded},
            reckoned=(*ended, events.house.FieldBegan),
            bookkeeping=self._without_battle_rules,
        )

    def each_day(self, world: World, day: Day, dice: Dice) -> Events:
        toiling = {army for game in world.games for army in game.armies_without_rest(world)}
        return upkeep.aftermath.rest(world, day, toiling)

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        has_rules = world.book and world.calendar.month_of(day).payday
        return chain(
            upkeep.payday.payday(world, day, dice),
            upkeep.training.settle_training(world, day, dice),
            house.playing.on_the_clock(world, day, dice, "month") if has_rules else (),
        )

    def after_turn(self, world: World, day: Day, dice: Dice) -> Events:
        if world.book:
            yield from house.playing.on_the_clock(world, day, dice, "year")

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        if world.book:
            yield from house.fields.beginnings(world, day)
        if world.book and world.book.fought:
            yield from house.playing.after_battles(world, day, dice)

    def _without_battle_rules(self, world: World, day: Day, dice: Dice) -> Events:
        """What they did to a battle that is kept has been told with it."""
        if world.book and world.book.fought:
            yield events.house.BattleRulesEnded(day=day)
        yield from self.after_change(world, day, dice)

    def has_hidden_rolls(self, world: World) -> bool:
        return bool(world.book) and any(rule.has_dice for rule in house.playing.rules_of(world))
