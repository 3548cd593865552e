"""Reading and forecasting battles, in any game."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ledger import files, reports, rules
from ledger.campaign.base import Base, File, Ref
from ledger.engine.points import Where
from ledger.values.model import validated


class Battles(Base):
    def battle(self, battle: Ref | None = None, at: Where = None) -> reports.battles.BattleStory:
        """The latest battle, or the latest of that name, with its every step and roll."""
        return reports.battles.story_of(self._engine, self._engine.point(at), battle)

    def situation(self, battle: Ref, at: Where = None) -> rules.fighting.Situation | None:
        """Where a battle stands, or None once it is over."""
        world = self._engine.world(at)
        return reports.battles.situation_of(world, world.battles.ever(battle))

    def unit_sheet(self, unit: Ref, system: str, at: Where = None) -> reports.battles.SystemSheet:
        """A unit's profile in a game."""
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
        map_text: str | None = None,
    ) -> reports.battle_odds.BattleOdds:
        """Fight a battle many times with other dice, and give the odds.

        With several workers, a program needs the `__main__` guard of multiprocessing.
        """
        engine = self._engine
        world = engine.worlds.take(engine.point(at)).world
        sides = {"attacker": attackers, "defender": defenders, "general": generals}
        field = {
            "system": system,
            "map": files.text.read_text(Path(map_file)) if map_file else map_text,
        }
        opening = validated(rules.battles.BeginBattle, {"name": "A rehearsal", **sides, **field})
        rehearsal = reports.battle_odds.rehearsal_of(world, opening, battle)
        return reports.battle_odds.odds_of(rehearsal, runs, workers, engine.progress)
