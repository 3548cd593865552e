"""A player's order sheet: checked against what is published, and handed in at the head."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Literal

from ledger import rules, scheduler
from ledger.campaign.kept_sheets import (
    hand_in,
    handed_in,
    is_in_effect,
    sheets_kept,
    withdraw,
)
from ledger.campaign.players import Players
from ledger.engine import links, publications
from ledger.engine.links import Seat
from ledger.engine.records import SheetKept
from ledger.values import limits, real_time
from ledger.values.errors import Conflict, Refused, TooMany
from ledger.values.fixed import within
from ledger.values.messages import say, template
from ledger.values.model import WHOLE_TEXT, Model, validated
from ledger.values.recent import Recent
from projections.world import Faction, World

# One sheet is checked as it is typed, as it is sent, and on each page that shows it.
_CHECKS = Recent(256)
SheetState = Literal["none", "draft", "sent", "lost"]
_NOT_OPEN = {
    "sent": template("Orders for {turn} are not open yet, so nothing was sent."),
    "withdrawn": template("Orders for {turn} are not open yet, so nothing was withdrawn."),
}
_CLOSED = {
    "sent": template("Orders for {turn} are closed, so nothing was sent."),
    "withdrawn": template("Orders for {turn} are closed, so nothing was withdrawn."),
}
_TOO_MANY = {
    "drafted": template("You have drafted {limit} sheets this turn, which is the most."),
    "sent": template("You have sent {limit} sheets this turn, which is the most."),
    "withdrawn": template("You have withdrawn {limit} sheets this turn, which is the most."),
}


class _Sheet(Model):
    model_config = WHOLE_TEXT

    sheet: str


@dataclass(frozen=True, kw_only=True)
class StraySheet:
    turn: int
    text: str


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
    # Whether that has passed. A first sheet may then still be taken, until the grace ends.
    overdue: bool
    grace_ends: str | None
    # Their orders as published, if the GM has given or changed them.
    from_the_gm: list[str] | None
    # Their last words, if those were for another turn and are not in effect.
    stray: StraySheet | None
    offers: list[rules.sheet_readings.OfferReceived]


class PlayerSheets(Players):
    def _seated(self, seat: Seat) -> tuple[World, Faction]:
        """The published world with the offers made to the seat's faction since, and the faction."""
        engine = self._engine
        publication = publications.last_publication(engine.log)
        point = publications.point_of(engine.log, publication)
        world = engine.worlds.pin(point)
        if not (faction := links.faction_at(engine, point, seat)):
            raise Refused(say("This link has no faction to give orders for."))
        at_head = engine.points.resolve(None, publication.timeline)
        there, now = links.faction_at(engine, at_head, seat), engine.worlds.at(at_head)
        if there and there.id == faction.id and now.year == world.year:
            world = engine.games.order_sheets.with_offers(world, now, faction.id)
        return world, faction

    def player_desk(self, seat: Seat, now: datetime | None = None) -> PlayerDesk:
        """Where a player's sheet for the published turn stands."""
        engine, (published, faction) = self._engine, self._seated(seat)
        id, turn, now = faction.id, published.year, now or real_time.now()
        publication, every = publications.last_publication(engine.log), sheets_kept(engine, seat)
        at_head = engine.points.resolve(None, publication.timeline)
        kept = [each for each in every if each.turn == turn]
        stands = partial(is_in_effect, engine, head=at_head.entry)
        there = links.faction_at(engine, at_head, seat)
        world = engine.worlds.at(at_head)
        same_turn = world.year == turn and there is not None and there.id == id
        is_first = engine.games.order_sheets.standing(world, id) is None
        standing = next(filter(stands, reversed(kept)), None)
        sent = standing if standing and standing.act == "sent" else None
        stray = every[-1] if every and every[-1].turn != turn and not stands(every[-1]) else None
        with self.on(publication.timeline):
            deadline = scheduler.managing.time_for_orders(engine, turn, now, late=is_first)
        return PlayerDesk(
            faction=faction.name,
            turn=turn,
            state=_state(kept[-1], sent) if kept else "none",
            text=kept[-1].text if kept else "",
            sent=sent.text if sent else None,
            open=same_turn and deadline.is_open,
            due=deadline.due,
            overdue=deadline.has_passed,
            grace_ends=deadline.grace_ends,
            from_the_gm=self._not_their_own(published, id, kept, sent),
            stray=StraySheet(turn=stray.turn, text=stray.text) if stray else None,
            offers=engine.games.order_sheets.offers(published, id),
        )

    def _not_their_own(
        self, world: World, faction: int, kept: list[SheetKept], sent: SheetKept | None
    ) -> list[str] | None:
        """The published orders, unless they are the player's own or something later stands."""
        engine = self._engine
        orders = engine.games.order_sheets.standing(world, faction)
        if not (last := next((each for each in reversed(kept) if each.entry), None)):
            return orders
        publication, entry = publications.last_publication(engine.log), last.entry or 0
        if entry > publication.number:
            return None
        if not is_in_effect(engine, last, publications.point_of(engine.log, publication).entry):
            return orders
        own = handed_in(engine, engine.log.entry(entry))
        return orders if sent and own and own.orders != orders else None

    def sheets_of(self, seat: Seat) -> list[SheetKept]:
        """All that a seat's player has drafted, sent or withdrawn, in their own words."""
        return sheets_kept(self._engine, seat)

    def check_sheet(
        self, seat: Seat, text: str, subject: str = ""
    ) -> rules.sheet_readings.DraftSheet:
        """Read a player's sheet against what has been published, and nothing later."""
        if len(text) > limits.SHEET_CHARACTERS:
            raise Refused(say("A sheet has at most {limit:,} characters.", limits.SHEET_CHARACTERS))
        text, sheets = validated(_Sheet, {"sheet": text}).sheet, self._engine.games.order_sheets
        published, faction = self._seated(seat)
        offers = tuple(each.accept for each in sheets.offers(published, faction.id))
        publication = publications.last_publication(self._engine.log)
        key = publication.hash, faction.id, offers, text, subject
        return _CHECKS.get(key, lambda: sheets.draft(published, text, faction, subject))

    def keep_sheet(
        self,
        seat: Seat,
        text: str,
        act: Literal["drafted", "sent", "withdrawn"],
        turn: int | None = None,
        now: datetime | None = None,
        seen: Collection[str] | None = None,
    ) -> PlayerDesk:
        """Save, send or withdraw a player's sheet. One that comes too late is saved as a draft.

        `seen` has the `accept` of each offer that the player was shown. None is taken unseen.
        """
        engine = self._engine
        with engine.log.writing():
            desk, draft = self.player_desk(seat, now), self.check_sheet(seat, text)
            asked = desk.turn if turn is None else turn
            late = act != "drafted" and not (desk.open and asked == desk.turn)
            if act == "sent" and not late:
                _require_fit_to_send(draft)
                _require_seen(draft, desk.offers, seen)
            # Each turn has its own limit, so no more turns than these may be written to.
            near = within(desk.turn - 1, asked, desk.turn + 1) if late else desk.turn
            record = SheetKept(
                name=desk.faction, turn=near, text=draft.text, act="drafted" if late else act
            )
            if _changes(desk, record):
                self._keep(seat, record)
        if late:
            raise Conflict(
                say((_NOT_OPEN if asked > desk.turn else _CLOSED)[act], asked),
                say("What you wrote is kept as a draft."),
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
                say(_TOO_MANY[record.act], limits.SHEETS_KEPT),
                say("Give any further change to the GM."),
            )
        author = f"player of {record.name}"[: limits.NAME_LENGTH]
        writer = engine.writer(publications.last_publication(engine.log).timeline, author=author)
        published, faction = self._seated(seat)
        played = None
        if record.act == "sent":
            orders = engine.games.order_sheets.orders_in(published, record.text, faction.id)
            played = hand_in(writer.midway(), faction.id, record.text, orders)
        elif record.act == "withdrawn":
            played = withdraw(writer.midway(), faction.id)
        entry = played.entry.number if played and played.entry else None
        writer.note(record.model_copy(update={"entry": entry}), topic=seat.sheets_topic)


def _state(last: SheetKept, sent: SheetKept | None) -> SheetState:
    if sent and sent.text == last.text:
        return "sent"
    return "lost" if last.act == "sent" else "draft"


def _require_fit_to_send(draft: rules.sheet_readings.DraftSheet) -> None:
    if not draft.check.ok:
        raise rules.sheet_readings.FaultySheet(draft.check.faults, [])
    if draft.check.passed_over and not draft.check.orders:
        raise Refused(
            say("None of this was read as an order."),
            say("To give no orders, send an empty sheet."),
        )


def _require_seen(
    draft: rules.sheet_readings.DraftSheet,
    offers: list[rules.sheet_readings.OfferReceived],
    seen: Collection[str] | None,
) -> None:
    """A line that names no terms would take up whichever stand by now."""
    filled_in = {order.text for order in draft.check.orders if order.text != order.written}
    for offer in offers if seen is not None else ():
        if offer.accept in filled_in - {*(seen or ())}:
            raise Conflict(
                say("{faction} has just changed its offer, so nothing was sent.", offer.faction),
                say("Read its terms, and send again if you accept them."),
            )


def _changes(desk: PlayerDesk, record: SheetKept) -> bool:
    """So that a request which is repeated writes nothing more."""
    if record.turn != desk.turn:
        return desk.stray != StraySheet(turn=record.turn, text=record.text)
    if record.act == "withdrawn":
        return desk.sent is not None
    stands = desk.state == "sent" and desk.from_the_gm is None
    return record.text != desk.text or (record.act == "sent" and not stands)
