"""Bataille Empire's aids for the table."""

from __future__ import annotations

from collections.abc import Sequence

from ledger.campaign.base import Base, Ref
from ledger.engine.points import Where
from ledger.games import empire


class EmpireAids(Base):
    def empire_corps(self, faction: Ref, at: Where = None) -> empire.views.Corps:
        """A faction's order of battle, against its limit of divisions."""
        return empire.views.corps_of(self._engine.world(at), faction)

    def empire_group(
        self,
        units: Sequence[Ref],
        at: Where = None,
        *,
        on_road: bool = False,
        supposing: empire.views.Supposing | None = None,
    ) -> empire.views.GroupCheck:
        """Whether units can form a group, and each rule that they break."""
        world = self._engine.world(at)
        return empire.views.group_check(
            world, units, on_road, supposing or empire.views.Supposing()
        )

    def empire_modifiers(
        self,
        test: str,
        units: Sequence[Ref],
        at: Where = None,
        *,
        countered: bool = False,
        flank: bool = False,
        supposing: empire.views.Supposing | None = None,
    ) -> list[empire.views.Itemised]:
        """The modifiers of a charge or a combat of two units, or of one unit's morale test."""
        world, how = self._engine.world(at), supposing or empire.views.Supposing()
        return empire.views.itemised(world, test, units, countered, flank, how)
