"""Which letters a reader has, and which of them still wait for something."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ledger.engine import links
from ledger.engine.engine import Engine
from ledger.engine.letter_records import LETTERS, LetterSent, LettersRead, Party
from ledger.engine.reading import Point, record_of
from ledger.engine.record import Record
from ledger.store.log import Log
from ledger.store.rows import Entry
from ledger.values.messages import say
from ledger.values.recent import Recent

_CORRESPONDENCE = Recent(4)


@dataclass(frozen=True, kw_only=True)
class Letter:
    # Its entry's.
    number: int
    # A faction's name or "GM", and for `to` also "all".
    from_: str
    to: str
    # Of a faction that the reader's campaign has.
    from_id: int | None
    to_id: int | None
    text: str
    # The game's date as its writer saw it, and the real time.
    date: str
    sent_at: str
    unread: bool
    # For the GM alone: a player wrote to the GM, or to a faction with no player, and has no reply.
    unanswered: bool
    # Who wrote to whom, as a sentence.
    heading: str


class Correspondence(NamedTuple):
    sent: list[tuple[Entry, LetterSent]]
    read: list[LettersRead]


def correspondence(log: Log) -> Correspondence:
    """Every page asks, so the records are read again only after a new one."""

    def read() -> Correspondence:
        records = [(entry, record_of(entry, Record)) for entry in log.on_topic(LETTERS)]
        return Correspondence(
            [(entry, it) for entry, it in records if isinstance(it, LetterSent)],
            [it for _, it in records if isinstance(it, LettersRead)],
        )

    newest = log.newest_on(LETTERS)
    return _CORRESPONDENCE.get(newest and newest.hash, read)


def factions_played(engine: Engine, point: Point) -> set[int]:
    seated = (
        links.faction_at(engine, point, it) for it in links.working_seats(engine.log).values()
    )
    return {faction.id for faction in seated if faction}


def _heading(letter: LetterSent, sender: str, to: str) -> str:
    if letter.to_all:
        return say("From {sender} to all", sender) if letter.sender else say("From the GM to all")
    if not letter.addressee:
        return say("From {sender} to the GM", sender)
    if not letter.sender:
        return say("From the GM to {addressee}", to)
    return say("From {sender} to {addressee}", sender, to)


class Mailboxes:
    """Factions are known and named as they are at one point, which for a player is published."""

    def __init__(self, engine: Engine, point: Point) -> None:
        self._engine, self._point = engine, point
        self._sent, self._read = correspondence(engine.log)
        self._found = cache(lambda party: party and links.faction_at(engine, point, party))

    def _who(self, party: Party | None) -> object:
        """Equal for two records of one faction."""
        found = self._found(party)
        return found.id if found else party and (party.founded, party.faction)

    def _shown(self, entry: Entry, letter: LetterSent, *, unread: bool, waits: bool) -> Letter:
        sender, addressee = self._found(letter.sender), self._found(letter.addressee)
        from_ = (sender or letter.sender).name if letter.sender else "GM"
        to = (addressee or letter.addressee).name if letter.addressee else "GM"
        return Letter(
            number=entry.number,
            from_=from_,
            to="all" if letter.to_all else to,
            from_id=sender.id if sender else None,
            to_id=addressee.id if addressee else None,
            text=letter.text,
            date=letter.date,
            sent_at=entry.recorded_at,
            unread=unread,
            unanswered=waits,
            heading=_heading(letter, from_, to),
        )

    def _marked(self, counts: Callable[[LettersRead], bool]) -> set[int]:
        return {number for each in self._read if counts(each) for number in each.letters}

    def of_faction(self, party: Party) -> list[Letter]:
        own = self._who(party)
        read = self._marked(lambda each: self._who(each.reader) == own)
        return [
            self._shown(entry, it, unread=not (wrote or entry.number in read), waits=False)
            for entry, it in self._sent
            if (wrote := self._who(it.sender) == own) or it.to_all or self._who(it.addressee) == own
        ]

    def of_the_gm(self) -> list[Letter]:
        """Every letter. Those between players are the GM's to read, but wait for nothing."""
        played = factions_played(self._engine, self._point) if self._sent else set()
        read = self._marked(lambda each: each.reader is None)
        closed = self._marked(lambda each: each.closed)
        replies: set[tuple[object, object]] = set()
        letters = []
        for entry, it in reversed(self._sent):
            sender, addressee = self._who(it.sender), self._who(it.addressee)
            is_for_the_gm = it.by_player and addressee not in played
            is_answered = (addressee, sender) in replies
            unread = is_for_the_gm and not is_answered and entry.number not in read
            waits = is_for_the_gm and not (is_answered or it.to_all or entry.number in closed)
            letters.append(self._shown(entry, it, unread=unread, waits=waits))
            if not it.to_all:
                replies.add((sender, addressee))
        return letters[::-1]
