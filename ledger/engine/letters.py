"""Writing letters, and marking them as read."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator

from ledger.engine import links
from ledger.engine.engine import Engine
from ledger.engine.letter_records import LETTERS, LetterSent, LettersRead, Party
from ledger.engine.links import Seat
from ledger.engine.mailboxes import Letter, Mailboxes, correspondence, factions_played
from ledger.engine.reading import Point
from ledger.engine.writer import EntryWriter, Written
from ledger.values import limits, real_time
from ledger.values.errors import Refused, TooMany, blaming
from ledger.values.messages import say
from ledger.values.names import checked_text, folded

GM, ALL = "GM", "all"


def _checked(text: str) -> str:
    lines = re.sub(r"\r\n?", "\n", text).replace("\t", " ").strip("\n ")
    checked_text(lines.replace("\n", " "), limits.LETTER_CHARACTERS)
    return lines


# A note that may have several lines.
LetterText = Annotated[str, AfterValidator(_checked)]


def party_of(seat: Seat) -> Party:
    if seat.name is None or seat.faction is None or seat.founded is None:
        raise Refused(say("A spectator has no letters."))
    return Party(name=seat.name, faction=seat.faction, founded=seat.founded)


def party_at(engine: Engine, point: Point, faction: int | str) -> Party:
    found = engine.worlds.at(point).factions.find(faction)
    return Party(name=found.name, faction=found.id, founded=links.founding(engine, point, found.id))


def letters_at(engine: Engine, point: Point, faction: int | str | None) -> list[Letter]:
    """The GM's, or as the GM is shown one faction's."""
    boxes = Mailboxes(engine, point)
    return (
        boxes.of_the_gm() if faction is None else boxes.of_faction(party_at(engine, point, faction))
    )


def _send(
    engine: Engine,
    writer: EntryWriter,
    point: Point,
    sender: Party | None,
    to: int | str,
    text: str,
    *,
    by_player: bool,
) -> Written:
    """`point` is the campaign as its writer knows it."""
    word = folded(str(to))
    with blaming("to"):
        addressee = None if word in (folded(GM), ALL) else party_at(engine, point, to)
        own = sender and links.faction_at(engine, point, sender)
        is_own = own.id == addressee.faction if own and addressee else not (sender or addressee)
        if is_own and word != ALL:
            raise Refused(say("That letter is to its own writer."), say("Name another."))
    record = LetterSent(
        sender=sender,
        addressee=addressee,
        to_all=word == ALL,
        by_player=by_player,
        text=text,
        date=engine.reader.calendar.text(point.day),
    )
    return writer.note(record, topic=LETTERS)


def send_as_the_gm(
    engine: Engine, writer: EntryWriter, faction: int | str | None, to: int | str, text: str
) -> Written:
    point = Point.after(writer.head())
    with blaming("from_"):
        sender = None if faction is None else party_at(engine, point, faction)
        if sender and sender.faction in factions_played(engine, point):
            raise Refused(
                say("{faction} has a player, who alone writes its letters.", sender.name),
                say("Write as the GM."),
            )
    return _send(engine, writer, point, sender, to, text, by_player=False)


def send_as_a_player(
    engine: Engine, writer: EntryWriter, published: Point, seat: Seat, to: int | str, text: str
) -> Written:
    own = links.faction_at(engine, published, seat)
    sender = party_at(engine, published, own.id) if own else party_of(seat)
    since = real_time.now() - timedelta(days=1)
    lately = sum(
        letter.by_player and datetime.fromisoformat(entry.recorded_at) > since
        for entry, letter in correspondence(engine.log).sent
        if letter.sender == sender
    )
    if lately >= limits.LETTERS_A_DAY:
        raise TooMany(
            say("You have sent {limit} letters in a day, which is the most.", limits.LETTERS_A_DAY),
            say("Send this one later."),
        )
    return _send(engine, writer, published, sender, to, text, by_player=True)


def mark(
    writer: EntryWriter, reader: Party | None, letters: Sequence[int], *, closed: bool = False
) -> Written:
    remarks = {"letters": list(letters)}
    if not letters:
        return writer.nothing(LettersRead.kind, remarks)
    record = LettersRead(reader=reader, letters=tuple(letters), closed=closed)
    return writer.note(record, remarks=remarks, topic=LETTERS)
