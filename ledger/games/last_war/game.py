"""What Last War gives Warledger."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.games import last_war
from ledger.games.last_war import events, orders, projections, realm, views, war
from ledger.plugin.commands import Command
from ledger.plugin.events import Event, Events, Source
from ledger.plugin.game import (
    ComingRoll,
    Game,
    Page,
    ScenarioStep,
    Statecraft,
    View,
    declared_in,
    every_module,
)
from ledger.plugin.questions import Question
from ledger.plugin.values import Day, Dice, Setting
from ledger.plugin.words import say
from ledger.plugin.world import Army, Projection, Region, Viewer, World

if TYPE_CHECKING:
    from ledger.plugin.audits import Auditor, EventView
    from ledger.plugin.battles import BattleRules, Profile
    from ledger.plugin.imports import ImportPart
    from ledger.plugin.outcomes import Keeping
    from ledger.plugin.reports import Reporter
    from ledger.plugin.sheets import OrderSheets


class LastWarGame(Game):
    name = "last-war"
    locales = Path(__file__).with_name("locales")
    groups = {
        "siege": "Passive sieges, which are rolled at each year's end.",
        "state": "Factions as states: tech, stability, wars and alliances.",
        "route": "Sea routes, whose profit blockades cut and pirates take.",
        "orders": "The players' order sheets for this year's turn.",
        "turn": "The yearly turn, which `advance` resolves at the year's end.",
        "ruling": "What the rules of Last War leave to the GM.",
    }
    opening_chapters = (say("War and peace"),)
    chapters = (
        *(say("On the march"), say("At sea"), say("Sieges and conquests"), say("The beaten")),
        say("Name and standing"),
        say("Orders that came to nothing"),
    )
    naming = {
        "factions": "besieged_by at_war_with allies casus_belli grants_passage_to pirated_by",
        "regions": "ports seas",
        "characters": "mage captives",
    }
    ring = "siege"
    templates = Path(__file__).with_name("templates")
    pages = (
        Page("/turn", "turn", tab="Turn"),
        # The story has everyone's secrets. Any other reader has a report of the turn.
        Page("/turn/story", "turn_story", others_go_to="/report?turn={year}"),
    )
    places = {
        "turn status": "/turn",
        "turn preview": "/turn/story",
        "turn show": "/turn#past",
        "orders template": "/turn#sheets",
        "orders check": "/turn#sheets",
        "orders suggest": "/turn#standing",
        "ruling list": "/turn#rulings",
    }

    def events(self) -> Iterable[type[Event]]:
        return declared_in(Event, *every_module(events))

    def projections(self) -> Iterable[Projection]:
        return [module.projection for module in every_module(projections)]

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(
            Command,
            *(war.sieges, war.seas, orders.commands, realm.states),
            *(realm.diplomacy, war.armies, last_war.rulings, orders.holding, orders.answering),
        )

    def questions(self) -> Iterable[type[Question[Any]]]:
        return declared_in(Question, *every_module(last_war.questions))

    def settings(self) -> Iterable[Setting[Any]]:
        return (*last_war.order_settings.ALL, *last_war.settings.ALL)

    def profile(self) -> type[Profile]:
        return last_war.profile.LastWarProfile

    def views(self) -> Mapping[str, View]:
        return views.states.VIEWS

    def event_views(self) -> Mapping[str, EventView]:
        return {"orders": views.order_rows.ORDERS}

    def auditor(self) -> Auditor:
        return views.auditor.LastWarAuditor()

    def battles(self) -> BattleRules:
        return last_war.battle.battles.FIELD_BATTLE

    def each_year(self, world: World, day: Day, dice: Dice) -> Events:
        return last_war.turn.resolve_turn(world, day, dice)

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        # All of its doings are on the map, but for what slaves earn.
        if world.regions or world.states:
            yield from war.sieges.review_sieges(world, day, dice)
            yield from last_war.turn.review_postures(world, day, dice)
            yield from realm.revenue.assess_revenue(world, day, dice)

    def keeping(self) -> Keeping:
        return last_war.keeping.KEEPING

    def armies_without_rest(self, world: World) -> Iterable[int]:
        return last_war.state.LastWar.of(world).besiegers() if world.armies else ()

    def revenues(self, world: World) -> Iterable[tuple[int, Source]]:
        return realm.revenue.sources(world) if world.regions or world.states else ()

    def statecraft(self) -> Statecraft:
        return realm.states.STATECRAFT

    def coming_rolls(self, world: World, until: Day) -> Iterable[ComingRoll]:
        return war.sieges.coming_siege_rolls(world, until)

    def has_hidden_rolls(self, world: World) -> bool:
        return last_war.turn.is_eventful(world) or self.plays_factions(world)

    def order_sheets(self) -> OrderSheets:
        return orders.desk.Desk()

    def missing_orders(self, world: World) -> Iterable[str]:
        return orders.commands.missing_sheets(world)

    def has_orders(self, world: World) -> bool:
        return bool(last_war.state.LastWar.of(world).sheets)

    def orders_in_default(self, world: World) -> Iterable[Command]:
        return orders.holding.holds(world)

    def plays_factions(self, world: World) -> bool:
        states = last_war.state.LastWar.of(world).states if world.states else {}
        return any(state.temper != "none" for state in states.values())

    def has_orders_to_write(self, world: World) -> bool:
        return bool(last_war.state.own_writers(world))

    def write_orders(self, world: Callable[[], World], play: Callable[[Command], object]) -> None:
        last_war.autoplay.sheets.write_orders(world, play)

    def blockades(self, world: World) -> Iterable[tuple[Army, Region]]:
        for army in world.armies.present():
            if port := last_war.state.LastWar.of(world).posture(army.id).blockading:
                yield army, world.regions[port]

    def sheets(self) -> Iterable[type]:
        return views.map.ArmyAtWar, views.map.RegionAtWar, views.map.KnownRegionAtWar

    def describe(self, world: World, thing: Army | Region) -> Mapping[str, Any]:
        if isinstance(thing, Army):
            return views.map.army_fields(world, thing)
        return views.map.region_fields(world, thing)

    def reporter(self, world: World, reader: Viewer) -> Reporter:
        return views.reporter.LastWarReporter(world, reader)

    def import_part(self) -> type[ImportPart]:
        return last_war.scenarios.ImportedRealms

    def scenario_sections(self) -> Mapping[str, tuple[str, type[Command]]]:
        return {"route": ("region", war.seas.OpenRoute)}

    def scenario_steps(self, section: str, item: dict[str, Any]) -> Iterable[ScenarioStep]:
        takers = {"army": last_war.scenarios.of_army, "faction": last_war.scenarios.of_faction}
        return takers[section](item) if section in takers else ()
