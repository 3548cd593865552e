"""Reading and forecasting battles, in any game."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ledger import files, questions, rules
from ledger.campaign.base import Base, File, Ref
from ledger.engine.points import Where
from ledger.values.model import validated


class Battles(Base):
    def battle(
        self, battle: Ref | None = None, at: Where = None
    ) -> questions.battles.accounts.BattleStory:
        """The latest battle, or the latest of that name, with its every step and roll."""
        return self.ask(questions.battles.asking.ShowBattle(name=battle), at)

    def situation(self, battle: Ref, at: Where = None) -> rules.fighting.Situation | None:
        """Where a battle stands, or None once it is over."""
        world = self._engine.world(at)
        return questions.battles.accounts.situation_of(world, world.battles.ever(battle))

    def unit_sheet(
        self, unit: Ref, system: str, at: Where = None
    ) -> questions.battles.accounts.SystemSheet:
        """A unit's profile in a game."""
        world = self._engine.world(at)
        return questions.battles.accounts.system_sheet(world, world.units.ever(unit), system)

    def battle_keys(
        self, fight: rules.battles.FightBattle, at: Where = None
    ) -> list[questions.rules_and_rolls.RollSheet]:
        """The keys of the rolls that this `battle fight` may make, without their results."""
        return questions.rules_and_rolls.battle_roll_sheets(self._engine.world(at), fight)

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
    ) -> questions.battles.odds.BattleOdds:
        """Fight a battle many times with other dice, and give the odds.

        With several workers, a program needs the `__main__` guard of multiprocessing.
        """
        field = files.text.read_text(Path(map_file)) if map_file else map_text
        sides = {"attacker": attackers, "defender": defenders, "general": generals}
        fields = {"name": battle, "system": system, "map": field, "runs": runs, **sides}
        return self.ask(
            validated(questions.battles.asking.ForecastBattle, fields), at, workers=workers
        )
