"""The world and its things, a game's own state, and the projections that keep it."""

from projections import sightings
from projections.game_state import GameState
from projections.projection import Projection
from projections.register import Register, Thing
from projections.visibility import Telling, Viewer
from projections.world import FIRST_RULE_ID, Army, Battle, Character, Faction, Region, Unit, World

__all__ = [
    "FIRST_RULE_ID", "Army", "Battle", "Character", "Faction", "GameState", "Projection", "Region",
    "Register", "Telling", "Thing", "Unit", "Viewer", "World", "sightings",
]  # fmt: skip
