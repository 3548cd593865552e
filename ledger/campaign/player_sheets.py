"""A player's order sheet: checked against what is published, and handed in at the head."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from ledger import scheduler
from ledger.campaign.players import Players
from ledger.engine import links
from ledger.engine.kept_sheets import is_in_effect, sheets_kept
from ledger.engine.links import Seat
from ledger.engine.records import SheetKept
from ledger.engine.writer import EntryWriter, Written
from ledger.games import last_war
from ledger.games.last_war import views
from ledger.rules.references import Binding
from ledger.values import limits
from ledger.values.errors import Conflict, Refused, TooMany
from ledger.values.recent import Recent
from projections.world import Faction, World

# One sheet is checked as it is typed, as it is sent, and on each page that shows it.
_CHECKS = Recent(256)
SheetState = Literal["none", "draft", "sent", "lost"]


@dataclass(frozen=True, kw_only=True)
class PlayerDesk:
    faction: str
    turn: int
    # "lost" was sent, has been taken out of effect, and is a draft again.
    state: SheetState
    # Their latest words, and those of the sheet that stands, if one does.
    text: str
    sent: str | None
    # Whether a sheet can be sent now. A draft can always be saved.
    open: bool
    due: str | None


class PlayerSheets(Players):
    def _seated(self, seat: Seat) -> tuple[World, Faction]:
        """The published world, and the seat's faction in it."""
        engine = self._engine
        point = links.point_of(engine.log, links.last_publication(engine.log))
        world = engine.worlds.pin(point)
        if not (faction := links.faction_at(engine, point, seat)):
            raise Refused("This link has no faction to give orders for.")
        return world, faction

    def player_desk(self, seat: Seat, now: datetime | None = None) -> PlayerDesk:
        """Where a player's sheet for the published turn stands."""
        engine, (published, faction) = self._engine, self._seated(seat)
        name, id, turn = faction.name, faction.id, published.year
        timeline = links.last_publication(engine.log).timeline
        head = engine.points.head(timeline)
        at_head = engine.points.resolve(None, timeline)
        kept = [each for each in sheets_kept(engine, seat) if each.turn == turn]
        there = links.faction_at(engine, at_head, seat)
        world = engine.worlds.at(at_head)
        same_turn = world.year == turn and there is not None and there.id == id
        has_orders = id in last_war.state.LastWar.of(world).sheets
        stands = next((each for each in reversed(kept) if is_in_effect(engine, each, head)), None)
        # The GM may have withdrawn it since.
        sent = stands if stands and stands.act == "sent" and (has_orders or not same_turn) else None
        last = kept[-1] if kept else None
        state: SheetState = "none" if last is None else "draft"
        if last and last.act == "sent":
            state = "sent" if last is sent else "lost"
        with self.on(timeline):
            due, in_time = scheduler.managing.time_for_orders(
                engine, turn, now or datetime.now(UTC), late=not has_orders
            )
        return PlayerDesk(
            faction=name,
            turn=turn,
            state=state,
            text=last.text if last else "",
            sent=sent.text if sent else None,
            open=same_turn and in_time,
            due=due,
        )

    def sheets_of(self, seat: Seat) -> list[SheetKept]:
        """All that a seat's player has drafted, sent or withdrawn, in their own words."""
        return sheets_kept(self._engine, seat)

    def check_sheet(self, seat: Seat, text: str, subject: str = "") -> views.drafts.DraftSheet:
        """Read a player's sheet against what has been published, and nothing later."""
        if len(text) > limits.SHEET_CHARACTERS:
            raise Refused(f"A sheet has at most {limits.SHEET_CHARACTERS:,} characters.")
        published, faction = self._seated(seat)
        key = links.last_publication(self._engine.log).hash, faction.id, text, subject
        return _CHECKS.get(key, lambda: views.drafts.draft_of(published, text, faction, subject))

    def keep_sheet(
        self,
        seat: Seat,
        text: str,
        act: Literal["drafted", "sent", "withdrawn"],
        turn: int | None = None,
        now: datetime | None = None,
    ) -> PlayerDesk:
        """Save, send or withdraw a player's sheet. One that comes too late is saved as a draft."""
        engine = self._engine
        with engine.log.writing():
            desk, draft = self.player_desk(seat, now), self.check_sheet(seat, text)
            late = act != "drafted" and not (desk.open and turn in (None, desk.turn))
            if act == "sent" and not late and not draft.check.ok:
                raise last_war.order_commands.FaultySheet(draft.check.faults, [])
            record = SheetKept(
                name=desk.faction, turn=desk.turn, text=draft.text, act="drafted" if late else act
            )
            if _changes(desk, record):
                self._keep(seat, record)
        if late:
            raise Conflict(
                f"Orders for {turn or desk.turn} are closed, so nothing was {act}. "
                "What you wrote is kept as a draft."
            )
        return self.player_desk(seat, now)

    def _keep(self, seat: Seat, record: SheetKept) -> None:
        engine = self._engine
        alike = (record.turn, record.act)
        if (
            sum((each.turn, each.act) == alike for each in sheets_kept(engine, seat))
            >= limits.SHEETS_KEPT
        ):
            raise TooMany(
                f"You have {record.act} {limits.SHEETS_KEPT} sheets this turn, which is the most. "
                "Give any further change to the GM."
            )
        author = f"player of {record.name}"[: limits.NAME_LENGTH]
        writer = engine.writer(links.last_publication(engine.log).timeline, author=author)
        published, faction = self._seated(seat)
        played = None
        if record.act == "sent":
            played = _hand_in(writer.midway(), published, faction.id, record.text)
        elif record.act == "withdrawn":
            withdrawal = last_war.order_commands.WithdrawOrders(faction=faction.id)
            played = writer.midway().play(withdrawal, {"by_player": True})
        entry = played.entry.number if played and played.entry else None
        writer.note(record.model_copy(update={"entry": entry}), topic=seat.sheets_topic)


def _changes(desk: PlayerDesk, record: SheetKept) -> bool:
    """So that a request which is repeated writes nothing more."""
    if record.act == "withdrawn":
        return desk.sent is not None
    return record.text != desk.text or (record.act == "sent" and desk.state != "sent")


def _hand_in(writer: EntryWriter, published: World, faction: int, text: str) -> Written:
    """What the GM's private changes have made impossible is held for the GM, and not refused."""
    commands, remarks = last_war.order_commands, {"by_player": True}
    whole = commands.SubmitOrders(sheet=text, faction=faction)
    with suppress(Refused):
        return writer.play(whole, remarks)
    read = whole.bound(Binding(published, published.last_id))
    with suppress(Refused):
        listed = read.amended(writer.world(), []).sheet
        return writer.play(commands.SubmitOrders(sheet=listed, partial=True), remarks)
    cause = "It was possible in what has been published, and is not now."
    held = [
        last_war.events.orders.HeldLine(line=nth, text=order.text, message=cause)
        for nth, order in enumerate(read.orders, 1)
    ]
    return writer.play(commands.SubmitOrders(faction=faction, turn=read.turn, held=held), remarks)
