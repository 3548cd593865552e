"""The log beside its peers: replay, append, one entry, a past date, a history and bytes."""

import os
import secrets
import sqlite3
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path

from sqlalchemy import create_engine, make_url

from ledger import Campaign, commands
from ledger.engine.reading_back import require_readable
from ledger.events.base import Payment, UnitEvent
from ledger.events.battles import CasualtiesTaken, WoundedRecovered
from ledger.events.units import MenRecruited, UnitRaised
from ledger.questions.past.history import HistoryLine
from ledger.store.log import Draft
from projections.narration import Happening
from scripts.benchmark.measuring import Contestants, Figure, by_turns, check, copy_of, timed
from scripts.benchmark.peers import BareRows, Deed, Floor, Stock, Totals, Tuned, on_sqlite
from scripts.benchmark.wars import EVENTS, START, UNITS, long_war, muster, play, war_of

BATCH, COMMITS = 1_000, 200
# The stock peer is so slow that it is given fewer events, and so is PostgreSQL.
FEWER = EVENTS // 5
_FIRST_UNIT = 2
Peer = Stock | Tuned


def _deed(happening: Happening) -> Deed:
    """What a peer is told of an event. One that is about no unit goes to the first."""
    event, men = happening.data, 0
    match event:
        case UnitRaised():
            men = event.body.men
        case MenRecruited():
            men = event.joined.men
        case CasualtiesTaken():
            men = -event.losses
        case WoundedRecovered():
            men = event.recovered
    if not isinstance(event, UnitEvent):
        return Deed(0, event.day, 0, 0, event.kind)
    coins = -event.amount if isinstance(event, Payment) else 0
    return Deed(event.unit - _FIRST_UNIT, event.day, men, coins, event.kind)


def _totals(deeds: list[Deed]) -> list[Totals]:
    men, coins = Counter[int](), Counter[int]()
    for deed in deeds:
        men[deed.unit] += deed.men
        coins[deed.unit] += deed.coins
    return [(men[unit], coins[unit]) for unit in range(UNITS)]


def _deeds_of(campaign: Campaign) -> list[Deed]:
    deeds: list[Deed] = []
    replayed = campaign.replay(listener=lambda happening: deeds.append(_deed(happening)))
    check([it.men for it in replayed.units] == [men for men, _ in _totals(deeds)], "we replay")
    return deeds


def _replaying(
    campaign: Campaign, events: int, repeats: int, **peers: tuple[Peer, list[Deed]]
) -> dict[str, float]:
    """Events a second. Each peer is first given its deeds."""
    for peer, deeds in peers.values():
        for first in range(0, len(deeds), BATCH):
            peer.append(deeds[first : first + BATCH])
        check(peer.replay() == _totals(deeds), "the peers replay")
    seconds = by_turns(repeats, ours=campaign.replay, **{k: v[0].replay for k, v in peers.items()})
    sizes = {"ours": events} | {name: len(deeds) for name, (_, deeds) in peers.items()}
    return {name: sizes[name] / each for name, each in seconds.items()}


def _storing(campaign: Campaign) -> Callable[[], None]:
    """Appends one batch again and again, with every check, but with nothing decided or folded."""
    play(campaign, muster())
    advance, engine = commands.Advance(months=BATCH // UNITS), campaign._engine
    facts = [happening.data for happening in campaign.execute(advance).events]
    read_back = partial(require_readable, engine.games.events)

    def store() -> None:
        with engine.log.writing():
            draft = Draft(
                timeline="main", command=advance, author="", day=0, parent=engine.log.newest()
            )
            first = engine.log.append(draft, facts, read_back).first_position
            engine.reader.index.add(enumerate((each.subjects() for each in facts), first))

    return store


def _appending(
    location: Path | str, events: int, peers: Mapping[str, Peer], **floors: Callable[[], None]
) -> dict[str, float]:
    """Events a second, a thousand to a transaction. Ours include deciding them by the rules."""
    advance = commands.Advance(months=BATCH // UNITS)
    wages = [Deed(nth % UNITS, nth, 0, 500_000, "WagesPaid") for nth in range(BATCH)]
    spent: dict[str, list[float]] = {name: [] for name in ("ours", *peers, *floors)}
    with Campaign.create(location, START) as campaign:
        play(campaign, muster())
        for nth in range(events // BATCH):
            spent["ours"].append(timed(partial(campaign.execute, advance)))
            for name, peer in peers.items():
                if isinstance(peer, Tuned) or not nth % (events // FEWER):
                    spent[name].append(timed(partial(peer.append, wages)))
            for name, floor in floors.items():
                spent[name].append(timed(floor))
        paid = 10**14 - UNITS * 50_000 - campaign.status().factions[0].treasury
        check(paid == events * 500_000 - events // UNITS * 10**6, "every wage is paid")
        check(campaign.verify().ok, "the appended log verifies")
    for name, peer in peers.items():
        due = [(0, len(spent[name]) * BATCH // UNITS * 500_000)] * UNITS
        check(peer.replay() == due, "the peers have every wage")
    return {name: BATCH * len(each) / sum(each) for name, each in spent.items()}


def _against(measure: str, rates: Mapping[str, float], **targets: float | None) -> Iterator[Figure]:
    for peer, target in targets.items():
        yield Figure(
            f"{measure}, against {peer}", rates["ours"], rates[peer], "a second", "at least", target
        )


def _peers(folder: Path, name: str) -> tuple[Stock, Tuned]:
    return Stock(on_sqlite(folder / f"stock-{name}.db")), Tuned(
        on_sqlite(folder / f"tuned-{name}.db")
    )


def _size(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return path.stat().st_size


def _past(path: Path, tuned: Tuned, deeds: list[Deed], repeats: int) -> Figure:
    """Ten dates through the campaign, in turn, so that none is found in memory or just so."""
    days = [deeds[len(deeds) * nth // 11].day for nth in range(10, 0, -1)]
    versions = [Counter(deed.unit for deed in deeds if deed.day <= day) for day in days]
    tuned.take_snapshots()
    with Campaign.open(path) as campaign:
        dates = list(map(campaign.date_of, days))

        def ours() -> list[list[int]]:
            return [[unit.men for unit in campaign.world(date).units.values()] for date in dates]

        def theirs() -> list[list[int]]:
            return [
                [men for men, _ in tuned.replay([at[n] for n in range(UNITS)])] for at in versions
            ]

        check(ours() == theirs(), "we agree on the past")
        seconds = by_turns(repeats, ours=ours, tuned=theirs)
    rates = {name: len(days) / each for name, each in seconds.items()}
    return next(_against("The whole world at a past date", rates, tuned=5))


def _blank_lines(campaign: Campaign, unit: int) -> list[HistoryLine]:
    """The least that a history is: its events, who signed each one's entry, and a line for each."""
    engine = campaign._engine
    found = list(engine.reader.about(engine.point(), unit))
    signed = engine.log.signatures({logged.entry for logged in found})
    return [
        HistoryLine(
            entry=entry,
            date="",
            type="",
            text="",
            alarming=False,
            data=event,
            unit="",
            unit_id=unit,
            inherited=False,
            changes={},
            author=signed[entry][0],
            why=None,
            was_entry=None,
        )
        for _, entry, event in found
    ]


def _histories(campaign: Campaign, tuned: Tuned, repeats: int) -> Iterator[Figure]:
    unit = 7 + _FIRST_UNIT
    lengths = {len(campaign.events_of(unit)), len(campaign.history(unit).events)}
    check(lengths == {len(tuned.history(7))}, "the histories are as long")
    ours: Contestants = {
        "One unit's events": partial(campaign.events_of, unit),
        "Its history, folded and worded": partial(campaign.history, unit),
        "Its history's lines, left blank": partial(_blank_lines, campaign, unit),
    }
    seconds = by_turns(10 * repeats, **ours, tuned=partial(tuned.history, 7))
    for measure, target in zip(ours, (1, 0.7, None), strict=True):
        rates = {"ours": 1 / seconds[measure], "tuned": 1 / seconds["tuned"]}
        yield from _against(measure, rates, tuned=target)


def reading(folder: Path, repeats: int) -> Iterator[Figure]:
    path, (stock, tuned) = long_war(folder), _peers(folder, "war")
    with Campaign.open(path) as campaign:
        deeds = _deeds_of(campaign)
        peers: dict[str, tuple[Peer, list[Deed]]] = {"tuned": (tuned, deeds)}
        rates = _replaying(campaign, len(deeds), repeats, stock=(stock, deeds[:FEWER]), **peers)
        yield from _against("Replay from zero", rates, tuned=3.5, stock=8)
        ours, theirs = _size(path) / len(deeds), _size(folder / "stock-war.db") / FEWER
        yield Figure("Bytes an event, against stock", ours, theirs, "bytes", "at most", 1)
        yield from _histories(campaign, tuned, repeats)
    yield _past(path, tuned, deeds, repeats)


def writing(folder: Path, repeats: int) -> Iterator[Figure]:
    path, (stock, tuned) = folder / "append.db", _peers(folder, "append")
    with Campaign.create(folder / "stored.db", START) as other:
        rates = _appending(path, EVENTS, {"stock": stock, "tuned": tuned}, stored=_storing(other))
    yield from _against("Batched append", rates, stock=3, tuned=1.3)
    yield from _against("Its storing alone", rates | {"ours": rates["stored"]}, tuned=None)
    floor, credit = Floor(folder / "floor.db"), commands.Credit(faction="Valdor", amount=1)
    with Campaign.open(path) as campaign, closing(floor.connection):
        campaign.execute(credit)
        before, bare = campaign.status().factions[0].treasury, BareRows(copy_of(path))
        writers: Contestants = {
            "One durable entry": partial(campaign.execute, credit),
            "Its rows alone, in raw sqlite3": bare.commit,
            "floor": partial(floor.commit, credit.encoded()),
        }
        spent = dict.fromkeys(writers, 0.0)
        with closing(bare.connection):
            for name, write in [*writers.items()] * repeats * COMMITS:
                spent[name] += timed(write)
        after = campaign.status().factions[0].treasury
        check(after == before + repeats * COMMITS, "all are credited")
    for measure, target in zip(writers, (0.65, None), strict=False):
        ours, theirs = (repeats * COMMITS / spent[name] for name in (measure, "floor"))
        yield Figure(f"{measure}, against one row", ours, theirs, "a second", "at least", target)


def postgresql(folder: Path, repeats: int) -> Iterator[Figure]:
    if not (server := os.environ.get("WARLEDGER_TEST_POSTGRES")):
        print(
            "PostgreSQL is left out. `scripts/with-postgres scripts/bench` starts a server.",
            file=sys.stderr,
        )
        return
    url, run = make_url(server), secrets.token_hex(4)

    def tuned(name: str) -> Tuned:
        with create_engine(url).begin() as connection:
            connection.exec_driver_sql(f"CREATE SCHEMA tuned_{name}_{run}")
        place = {"DBNAME": url.database, "HOST": url.host, "PORT": url.port, "USER": url.username}
        place |= {"PASSWORD": url.password or "none", "SCHEMA": f"tuned_{name}_{run}"}
        settings = {f"POSTGRES_{key}": str(value) for key, value in place.items()}
        return Tuned(settings | {"PERSISTENCE_MODULE": "eventsourcing.postgres"})

    appender, reader = tuned("append"), tuned("war")
    rates = _appending(f"{server}?schema=append_{run}", FEWER, {"tuned": appender})
    yield from _against("PostgreSQL append", rates, tuned=1.5)
    war_of(FEWER, location := f"{server}?schema=war_{run}")
    with Campaign.open(location) as campaign:
        deeds = _deeds_of(campaign)
        rates = _replaying(campaign, len(deeds), repeats, tuned=(reader, deeds))
    for peer in (appender, reader):
        peer.application.close()
    yield from _against("PostgreSQL replay", rates, tuned=1.5)
