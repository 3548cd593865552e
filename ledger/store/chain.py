"""Checking the hash chain, wherever its entries come from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ledger.store.log import Cover, Log
from ledger.store.rows import ChainedHash, Entry, EventRow
from ledger.values.errors import Damaged
from ledger.values.messages import say


class BrokenChain(Damaged):
    def __init__(self, entry: int, fault: str) -> None:
        super().__init__(say("entry {entry} {fault}", entry, fault))
        self.entry = entry


@dataclass
class Chain:
    """The sound part of a log, which grows by one checked entry at a time."""

    entries: int = 0
    events: int = 0
    hash: str = ""

    def extend(self, entry: Entry, rows: Iterable[EventRow]) -> None:
        expected = self.entries + 1
        if entry.number != expected:
            raise BrokenChain(expected, say("is missing or out of order"))
        try:
            digest = ChainedHash(self.hash, entry)
            digest.add(rows)
            sound = entry.hash == str(digest)
        except (TypeError, ValueError):
            sound = False
        if not sound:
            raise BrokenChain(expected, say("was changed or moved, or one of its events was"))
        self.entries, self.events, self.hash = expected, entry.last_position, entry.hash

    def require_end(self, last_entry: int, last_hash: str) -> None:
        if self.entries < last_entry:
            raise BrokenChain(self.entries + 1, say("is missing"))
        if self.hash != last_hash:
            raise BrokenChain(self.entries, say("is not the entry that the log should end with"))


def checked_entries(log: Log, cover: Cover, chain: Chain) -> Iterator[Entry]:
    """Each entry up to the noted end, once it has been found sound."""
    rows = (EventRow(*row) for row in log.every_event())
    for entry in log.entries(1, cover.last_entry):
        claimed = entry.last_position if isinstance(entry.last_position, int) else 0
        chain.extend(entry, islice(rows, max(0, claimed - chain.events)))
        yield entry
    chain.require_end(cover.last_entry, cover.last_hash)
    # Whatever lies beyond must have been appended since, and so have moved the noted end.
    newest = log.newest()
    beyond = next(rows, None) or (newest and newest.number > chain.entries)
    if beyond and log.cover().last_entry == cover.last_entry:
        raise BrokenChain(chain.entries + 1, say("was not written by Warledger"))
