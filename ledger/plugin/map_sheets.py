"""What a game adds to an army and to a region, wherever they are shown."""

from ledger.questions.map_sheets import ArmySheet, KnownRegion, RegionSheet, after

__all__ = ["ArmySheet", "KnownRegion", "RegionSheet", "after"]
