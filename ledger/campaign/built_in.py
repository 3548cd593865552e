"""Questions of Last War and of Bataille Empire."""

from __future__ import annotations

from collections.abc import Sequence
from typing import BinaryIO

from ledger import rules
from ledger.campaign.base import Base, File, Ref
from ledger.campaign.order_sheets import sheet_text
from ledger.engine.points import Where
from ledger.games import empire
from ledger.games.last_war import questions, views


class BuiltInQuestions(Base):
    def siege_odds(self, region: Ref, at: Where = None) -> views.states.SiegeOdds:
        """The weights of a siege's next roll."""
        return self.ask(questions.realm.ShowSiegeOdds(region=region), at)

    def state(self, faction: Ref, at: Where = None) -> views.states.StateSheet:
        """A faction's standing, wars and revenue."""
        return self.ask(questions.realm.ShowState(faction=faction), at)

    def routes(self, at: Where = None) -> list[views.states.RouteSheet]:
        """The sea routes."""
        return self.ask(questions.realm.ListRoutes(), at)

    def rulings(self, at: Where = None) -> list[views.states.RulingSheet]:
        """The modifiers and the verdicts that are in force."""
        return self.ask(questions.realm.ListRulings(), at)

    def orders_template(self, faction: Ref, at: Where = None) -> views.order_sheets.Template:
        """A blank order sheet, with a faction's armies and what they may do."""
        return self.ask(questions.orders.ShowTemplate(faction=faction), at)

    def check_orders(
        self, file: File | BinaryIO, at: Where = None, *, faction: Ref | None = None
    ) -> rules.sheet_readings.SheetCheck:
        """How the order sheet that a file holds is understood, with its faults and its cost."""
        return self.ask(questions.orders.CheckOrders(sheet=sheet_text(file), faction=faction), at)

    def turn_status(self, at: Where = None) -> views.order_sheets.TurnStatus:
        """Whose orders are in, who is missing, and when they are due."""
        return self.ask(questions.turns.ShowTurnStatus(), at)

    def preview_turn(self, at: Where = None) -> views.turns.TurnStory:
        """How the turn would go, with its real dice, if nothing changed until the year's end."""
        return self.ask(questions.turns.PreviewTurn(), at)

    def turn(self, year: int | None = None, at: Where = None) -> views.turns.TurnStory:
        """A resolved turn, by default the last."""
        return self.ask(questions.turns.ShowTurn(year=year), at)

    def empire_corps(self, faction: Ref, at: Where = None) -> empire.views.Corps:
        """A faction's order of battle, against its limit of divisions."""
        return self.ask(empire.questions.ShowCorps(faction=faction), at)

    def empire_group(
        self,
        units: Sequence[Ref],
        at: Where = None,
        *,
        on_road: bool = False,
        supposing: empire.views.Supposing | None = None,
    ) -> empire.views.GroupCheck:
        """Whether units can form a group, and each rule that they break."""
        how = supposing or empire.views.Supposing()
        return empire.views.group_check(self._engine.world(at), units, on_road, how)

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
        how = supposing or empire.views.Supposing()
        return empire.views.itemised(self._engine.world(at), test, units, countered, flank, how)
