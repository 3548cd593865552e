"""Last War: states, sieges, order sheets and turns."""

from __future__ import annotations

from pathlib import Path
from typing import Unpack

from ledger import files, reports
from ledger.campaign.base import File, Ref
from ledger.campaign.commands import Commands
from ledger.engine.points import Where
from ledger.engine.receipts import How, Receipt
from ledger.games import last_war
from ledger.games.last_war import events, views


class LastWarCalls(Commands):
    def submit_orders(self, file: File, **how: Unpack[How]) -> Receipt:
        """Hand in the order sheet that a file holds, in place of any earlier one."""
        sheet = files.text.read_text(Path(file))
        return self.execute(last_war.order_commands.SubmitOrders(sheet=sheet), **how)

    def siege_odds(self, region: Ref, at: Where = None) -> views.states.SiegeOdds:
        """The weights of a siege's next roll."""
        world = self._engine.world(at)
        return views.states.siege_odds_of(world, world.regions.ever(region))

    def state(self, faction: Ref, at: Where = None) -> views.states.StateSheet:
        """A faction's standing, wars and revenue."""
        world = self._engine.world(at)
        return views.states.state_sheet(world, world.factions.ever(faction))

    def routes(self, at: Where = None) -> list[views.states.RouteSheet]:
        """The sea routes."""
        return views.states.route_sheets(self._engine.world(at))

    def rulings(self, at: Where = None) -> list[views.states.RulingSheet]:
        """The modifiers and the verdicts that are in force."""
        return views.states.ruling_sheets(self._engine.world(at))

    def orders_template(self, faction: Ref, at: Where = None) -> views.order_sheets.Template:
        """A blank order sheet, with a faction's armies and what they may do."""
        world = self._engine.world(at)
        return views.order_sheets.template_for(world, world.factions.find(faction))

    def check_orders(self, file: File, at: Where = None) -> views.order_sheets.SheetCheck:
        """The faults and the cost of the order sheet that a file holds."""
        return views.order_sheets.check_of(self._engine.world(at), files.text.read_text(Path(file)))

    def turn_status(self, at: Where = None) -> views.order_sheets.TurnStatus:
        """Whose orders are in, and who is missing."""
        return views.order_sheets.turn_status_of(self._engine.world(at))

    def preview_turn(self, at: Where = None) -> views.turns.TurnStory:
        """How the turn would go, with its real dice, if nothing changed until the year's end."""
        return views.turns.preview(
            self._engine.worlds.take(self._engine.point(at)).world, self._engine.seed
        )

    def turn(self, year: int | None = None, at: Where = None) -> views.turns.TurnStory:
        """A resolved turn, by default the last."""
        engine, point = self._engine, self._engine.point(at)
        year = views.turns.resolved_year(engine.worlds.at(point), engine.reader.start.day, year)
        ends = events.orders.TurnBegan, events.orders.TurnEnded
        bounds = [
            logged.position
            for logged in engine.reader.of_types(point, ends)
            if isinstance(logged.event, ends) and logged.event.turn == year
        ]
        steps = engine.reader.within([range(bounds[0] + 1, bounds[1])] if bounds else [])
        told = map(reports.sentences.Teller(engine, point).tell, steps)
        return views.turns.story_of(year, told, preview=False)
