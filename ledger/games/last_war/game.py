"""What Last War gives Warledger."""

from collections.abc import Iterable, Mapping
from typing import Any

from ledger.events.base import Event, Source
from ledger.games import last_war
from ledger.games.last_war import events, projections, views
from ledger.rules.command import Command, Events
from ledger.rules.fighting import BattleRules
from ledger.rules.game import ComingRoll, Game, ScenarioStep, View
from ledger.rules.profiles import Profile
from ledger.rules.reporting import Reporter
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.on_demand import every_module
from ledger.values.settings import Setting
from ledger.values.stored import declared_in
from projections.projection import Projection
from projections.visibility import Viewer
from projections.world import Army, Region, World


class LastWarGame(Game):
    name = "last-war"
    groups = {
        "siege": "Passive sieges, which are rolled at each year's end.",
        "state": "Factions as states: tech, stability, wars and alliances.",
        "route": "Sea routes, whose profit blockades cut and pirates take.",
        "orders": "The players' order sheets for this year's turn.",
        "turn": "The yearly turn, which `advance` resolves at the year's end.",
        "ruling": "What the rules of Last War leave to the GM.",
    }

    def events(self) -> Iterable[type[Event]]:
        return declared_in(Event, *every_module(events))

    def projections(self) -> Iterable[Projection]:
        return [module.projection for module in every_module(projections)]

    def commands(self) -> Iterable[type[Command]]:
        return declared_in(
            Command,
            *(last_war.sieges, last_war.seas, last_war.order_commands, last_war.states),
            *(last_war.diplomacy, last_war.armies, last_war.rulings, last_war.holding),
        )

    def settings(self) -> Iterable[Setting[Any]]:
        return (*last_war.order_settings.ALL, *last_war.settings.ALL)

    def profile(self) -> type[Profile]:
        return last_war.profile.LastWarProfile

    def views(self) -> Mapping[str, View]:
        return views.states.VIEWS

    def battles(self) -> BattleRules:
        return last_war.battles.FIELD_BATTLE

    def each_year(self, world: World, day: Day, dice: Dice) -> Events:
        return last_war.turn.resolve_turn(world, day, dice)

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        # All of its doings are on the map, but for what slaves earn.
        if world.regions or world.states:
            yield from last_war.sieges.review_sieges(world, day, dice)
            yield from last_war.turn.review_postures(world, day, dice)
            yield from last_war.revenue.assess_revenue(world, day, dice)

    def revenues(self, world: World) -> Iterable[tuple[int, Source]]:
        return last_war.revenue.sources(world) if world.regions or world.states else ()

    def coming_rolls(self, world: World, until: Day) -> Iterable[ComingRoll]:
        return last_war.sieges.coming_siege_rolls(world, until)

    def has_hidden_rolls(self, world: World) -> bool:
        return last_war.turn.is_eventful(world)

    def missing_orders(self, world: World) -> Iterable[str]:
        return last_war.order_commands.missing_sheets(world)

    def has_orders(self, world: World) -> bool:
        return bool(last_war.state.LastWar.of(world).sheets)

    def orders_in_default(self, world: World) -> Iterable[Command]:
        return (last_war.holding.Hold(faction=name) for name in self.missing_orders(world))

    def blockades(self, world: World) -> Iterable[tuple[Army, Region]]:
        for army in world.armies.present():
            if port := last_war.state.LastWar.of(world).posture(army.id).blockading:
                yield army, world.regions[port]

    def describe(self, world: World, thing: Army | Region) -> Mapping[str, Any]:
        if isinstance(thing, Army):
            return views.map.army_fields(world, thing)
        return views.map.region_fields(world, thing)

    def reporter(self, world: World, reader: Viewer) -> Reporter:
        return views.reporter.LastWarReporter(world, reader)

    def scenario_sections(self) -> Mapping[str, tuple[str, type[Command]]]:
        return {"route": ("region", last_war.seas.OpenRoute)}

    def scenario_steps(self, section: str, item: dict[str, Any]) -> Iterable[ScenarioStep]:
        takers = {"army": last_war.scenarios.of_army, "faction": last_war.scenarios.of_faction}
        return takers[section](item) if section in takers else ()
