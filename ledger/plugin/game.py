"""`Game`, and what its methods give."""

from ledger.rules.game import ComingRoll, Game, Page, ScenarioStep, Statecraft, View
from ledger.values.on_demand import every_module, modules_of
from ledger.values.stored import declared_in

__all__ = [
    "ComingRoll", "Game", "Page", "ScenarioStep", "Statecraft", "View", "declared_in",
    "every_module", "modules_of",
]  # fmt: skip
