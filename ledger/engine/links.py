"""Players' links. They are records, so no rewind touches them."""

import secrets
from dataclasses import dataclass
from hashlib import sha256

from ledger.engine.engine import Engine
from ledger.engine.letter_records import Party
from ledger.engine.publications import publish
from ledger.engine.reading import Point, record_of
from ledger.engine.record import Record
from ledger.engine.records import LINKS, PUBLICATIONS, Copied, Invited, Revoked
from ledger.engine.writer import EntryWriter, Written
from ledger.store.log import Log
from ledger.values.errors import NotFound
from ledger.values.messages import say
from ledger.values.names import folded
from ledger.values.recent import Recent
from projections.world import Faction

_SEATS = Recent(4)


@dataclass(frozen=True, kw_only=True)
class Seat:
    """What a link lets its holder be: one faction's player or, with no name, a spectator."""

    invitation: int
    name: str | None
    faction: int | None
    founded: int | None
    language: str | None = None

    @property
    def sheets_topic(self) -> str:
        """A new link for the same faction finds the same sheets."""
        return f"sheets:{self.founded}:{self.faction}"


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hash_of(token: str) -> str:
    """A token is too random to be guessed from its hash, so this needs no salt."""
    return sha256(token.encode(errors="replace")).hexdigest()


def seats_in(log: Log, *, ended_too: bool = False) -> dict[str, Seat]:
    """By the hash of their tokens, oldest first."""
    seats, ended = dict[str, Seat](), set[int]()
    for entry in log.on_topic(LINKS):
        match record_of(entry, Record):
            case Invited() as it:
                seats[it.token_hash] = Seat(
                    invitation=entry.number,
                    name=it.name,
                    faction=it.faction,
                    founded=it.founded,
                    language=it.language,
                )
                ended.update(it.replaces)
            case Revoked() as it:
                ended.update(it.invitations)
            case Copied():
                ended.update(seat.invitation for seat in seats.values())
    return {key: seat for key, seat in seats.items() if ended_too or seat.invitation not in ended}


def given_out_by(log: Log) -> frozenset[str]:
    """The hashes of its own tokens, revoked or not. Those that came with a copy are not its own."""
    copied = max(
        (each.number for each in log.on_topic(LINKS) if each.kind == Copied.kind), default=0
    )
    seats = seats_in(log, ended_too=True)
    return frozenset(key for key, seat in seats.items() if seat.invitation > copied)


def working_seats(log: Log) -> dict[str, Seat]:
    """Every request asks, so they are read again only after a new record."""
    newest = log.newest_on(LINKS)
    return _SEATS.get(newest and newest.hash, lambda: seats_in(log))


def founding(engine: Engine, point: Point, faction: int) -> int:
    first = next(iter(engine.reader.about(point, faction)))
    return engine.log.entry(first.entry).first_version


def faction_at(engine: Engine, point: Point, seat: Seat | Party) -> Faction | None:
    """The same faction, though a correction has renamed it; or else one that has its name."""
    if seat.faction is None or seat.name is None:
        return None
    factions = engine.worlds.at(point).factions
    same = factions.get(seat.faction)
    if same and (same.name == seat.name or founding(engine, point, same.id) == seat.founded):
        return same
    return factions.named(seat.name)


def _invitations_of(engine: Engine, point: Point, name: str | None) -> tuple[int, ...]:
    def is_meant(seat: Seat) -> bool:
        if seat.name is None or name is None:
            return seat.name == name
        now = faction_at(engine, point, seat)
        return folded(name) in (folded(seat.name), now and folded(now.name))

    return tuple(seat.invitation for seat in seats_in(engine.log).values() if is_meant(seat))


def invite(
    engine: Engine, writer: EntryWriter, faction: int | str | None, token: str, language: str | None
) -> Written:
    point = Point.after(writer.head())
    whose = None if faction is None else writer.world().factions.find(faction)
    if not engine.log.newest_on(PUBLICATIONS):
        publish(writer.midway())
    name = whose.name if whose else None
    record = Invited(
        name=name,
        faction=whose.id if whose else None,
        founded=founding(engine, point, whose.id) if whose else None,
        token_hash=hash_of(token),
        replaces=_invitations_of(engine, point, name),
        language=language,
    )
    remarks = {"faction": record.name, "replaced": bool(record.replaces)}
    return writer.note(record, remarks=remarks, topic=LINKS)


def revoke(engine: Engine, writer: EntryWriter, name: str | None) -> Written:
    """By name, since the faction may be gone from the timeline in use."""
    if not (ended := _invitations_of(engine, Point.after(writer.head()), name)):
        whom = name or say("spectators")
        raise NotFound(
            say("There is no link for {whom}.", whom), say("{`players list`} shows them.")
        )
    record = Revoked(name=name, invitations=ended)
    return writer.note(record, remarks={"faction": name}, topic=LINKS)
