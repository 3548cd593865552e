"""Reading battles, order sheets and turns."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ledger import files, reports, rules
from ledger.campaign.base import Base, File, Ref
from ledger.engine.points import Where
from ledger.values.model import validated


class Warring(Base):
    @staticmethod
    def commands() -> dict[str, type[rules.command.Command]]:
        return rules.rulebook.game_commands()

    @staticmethod
    def command_groups() -> dict[str, str]:
        return {}

    def battle(self, battle: Ref | None = None, at: Where = None) -> reports.battles.BattleStory:
        """The latest battle, or the latest of that name, with its every step and roll."""
        return reports.battles.story_of(self._engine, self._engine.point(at), battle)

    def situation(self, battle: Ref, at: Where = None) -> rules.fighting.Situation | None:
        """Where a battle stands, or None once it is over."""
        world = self._engine.world(at)
        return reports.battles.situation_of(world, world.battles.ever(battle))

    def unit_sheet(self, unit: Ref, system: str, at: Where = None) -> reports.battles.SystemSheet:
        """A unit's sheet in one of the battle systems."""
        world = self._engine.world(at)
        return reports.battles.system_sheet(world, world.units.ever(unit), system)

    def forecast_battle(
        self,
        attackers: Sequence[Ref],
        defenders: Sequence[Ref],
        system: str = "gurps",
        runs: int = 1_000,
        at: Where = None,
        workers: int = 1,
        map_file: File | None = None,
        generals: Sequence[tuple[Ref, Ref]] = (),
        battle: Ref | None = None,
    ) -> reports.battle_odds.BattleOdds:
        """With several workers, a program needs the `__main__` guard of multiprocessing."""
        engine = self._engine
        world = engine.worlds.take(engine.point(at)).world
        sides = {"attacker": attackers, "defender": defenders, "general": generals}
        field = {"system": system, "map": map_file and files.text.read_text(Path(map_file))}
        opening = validated(rules.battles.BeginBattle, {"name": "A rehearsal", **sides, **field})
        rehearsal = reports.battle_odds.rehearsal_of(world, opening, battle)
        return reports.battle_odds.odds_of(rehearsal, runs, workers, engine.progress)

    def empire_corps(self, faction: Ref, at: Where = None) -> reports.empire.Corps:
        return reports.empire.corps_of(self._engine.world(at), faction)

    def empire_group(
        self,
        units: Sequence[Ref],
        at: Where = None,
        *,
        on_road: bool = False,
        supposing: reports.empire.Supposing | None = None,
    ) -> reports.empire.GroupCheck:
        world = self._engine.world(at)
        return reports.empire.group_check(
            world, units, on_road, supposing or reports.empire.Supposing()
        )

    def empire_modifiers(
        self,
        test: str,
        units: Sequence[Ref],
        at: Where = None,
        *,
        countered: bool = False,
        flank: bool = False,
        supposing: reports.empire.Supposing | None = None,
    ) -> list[reports.empire.Itemised]:
        """Of a charge or a combat between two units, or of one unit's morale test."""
        world, how = self._engine.world(at), supposing or reports.empire.Supposing()
        return reports.empire.itemised(world, test, units, countered, flank, how)

    def siege_odds(self, region: Ref, at: Where = None) -> reports.state_sheets.SiegeOdds:
        world = self._engine.world(at)
        return reports.state_sheets.siege_odds_of(world, world.regions.ever(region))

    def state(self, faction: Ref, at: Where = None) -> reports.state_sheets.StateSheet:
        world = self._engine.world(at)
        return reports.state_sheets.state_sheet(world, world.factions.ever(faction))

    def routes(self, at: Where = None) -> list[reports.state_sheets.RouteSheet]:
        return reports.state_sheets.route_sheets(self._engine.world(at))

    def rulings(self, at: Where = None) -> list[reports.state_sheets.RulingSheet]:
        """The modifiers and the verdicts that are in force."""
        return reports.state_sheets.ruling_sheets(self._engine.world(at))

    def orders_template(self, faction: Ref, at: Where = None) -> reports.order_sheets.Template:
        world = self._engine.world(at)
        return reports.order_sheets.template_for(world, world.factions.find(faction))

    def check_orders(self, file: File, at: Where = None) -> reports.order_sheets.SheetCheck:
        return reports.order_sheets.check_of(
            self._engine.world(at), files.text.read_text(Path(file))
        )

    def turn_status(self, at: Where = None) -> reports.order_sheets.TurnStatus:
        return reports.order_sheets.turn_status_of(self._engine.world(at))

    def preview_turn(self, at: Where = None) -> reports.turns.TurnStory:
        """How the turn would go, with its real dice, if nothing changed until the year's end."""
        return reports.turns.preview(self._engine, self._engine.point(at))

    def turn(self, year: int | None = None, at: Where = None) -> reports.turns.TurnStory:
        """A resolved turn, by default the last."""
        return reports.turns.story_of(self._engine, self._engine.point(at), year)
