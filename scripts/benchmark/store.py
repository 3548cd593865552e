"""The log beside its peers: replay, append, one entry, a past date, a history and bytes."""

import os
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path

from sqlalchemy import create_engine, make_url

from ledger import Campaign, commands
from ledger.events.base import Payment, UnitEvent
from ledger.events.battles import CasualtiesTaken, WoundedRecovered
from ledger.events.units import MenRecruited, UnitRaised
from projections.narration import Happening
from scripts.benchmark.measuring import Contestants, Figure, by_turns, check, timed
from scripts.benchmark.peers import Deed, Floor, Stock, Totals, Tuned, on_sqlite
from scripts.benchmark.wars import START, UNITS, muster, play, war_of

EVENTS, BATCH, COMMITS = 200_000, 1_000, 200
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


def _filled(campaign: Campaign, peers: Mapping[str, Peer]) -> list[Deed]:
    deeds: list[Deed] = []
    campaign.replay(listener=lambda happening: deeds.append(_deed(happening)))
    for peer in peers.values():
        for first in range(0, len(deeds), BATCH):
            peer.append(deeds[first : first + BATCH])
    return deeds


def _replaying(
    campaign: Campaign, peers: Mapping[str, Peer], deeds: list[Deed], repeats: int
) -> dict[str, float]:
    """Events a second."""
    right = _totals(deeds)
    check([unit.men for unit in campaign.replay().units] == [men for men, _ in right], "we replay")
    check(all(peer.replay() == right for peer in peers.values()), "the peers replay")
    seconds = by_turns(repeats, ours=campaign.replay, **{k: v.replay for k, v in peers.items()})
    return {name: len(deeds) / each for name, each in seconds.items()}


def _appending(location: Path | str, peers: Mapping[str, Peer]) -> dict[str, float]:
    """Events a second, a thousand to a transaction. Ours include deciding them by the rules."""
    months = BATCH // UNITS
    wages = [Deed(nth % UNITS, nth, 0, 500_000, "WagesPaid") for nth in range(BATCH)]
    spent: dict[str, float] = dict.fromkeys(("ours", *peers), 0.0)
    with Campaign.create(location, START) as campaign:
        play(campaign, muster())
        for _ in range(EVENTS // BATCH):
            spent["ours"] += timed(partial(campaign.execute, commands.Advance(months=months)))
            for name, peer in peers.items():
                spent[name] += timed(partial(peer.append, wages))
        paid = 10**14 - UNITS * 50_000 - campaign.status().factions[0].treasury
        check(paid == EVENTS * 500_000 - EVENTS // UNITS * 10**6, "every wage is paid")
        check(campaign.verify().ok, "the appended log verifies")
    due = [(0, EVENTS // UNITS * 500_000)] * UNITS
    check(all(peer.replay() == due for peer in peers.values()), "the peers have every wage")
    return {name: EVENTS / each for name, each in spent.items()}


def _against(measure: str, rates: Mapping[str, float], **targets: float) -> Iterator[Figure]:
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
    """Twenty dates through the campaign, in turn, so that none is found in memory or just so."""
    days = [deeds[len(deeds) * nth // 21].day for nth in range(20, 0, -1)]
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


def reading(folder: Path, repeats: int) -> Iterator[Figure]:
    war_of(EVENTS, path := folder / "war.db")
    stock, tuned = _peers(folder, "war")
    peers: dict[str, Peer] = {"stock": stock, "tuned": tuned}
    with Campaign.open(path) as campaign:
        deeds = _filled(campaign, peers)
        yield from _against(
            "Replay from zero", _replaying(campaign, peers, deeds, repeats), tuned=3, stock=8
        )
        sizes = (_size(each) / len(deeds) for each in (path, folder / "stock-war.db"))
        yield Figure(
            "Bytes an event, against stock", next(sizes), next(sizes), "bytes", "at most", 1
        )
        unit = 7 + _FIRST_UNIT
        histories: Contestants = {
            "ours": partial(campaign.events_of, unit),
            "told": partial(campaign.history, unit),
            "tuned": partial(tuned.history, 7),
        }
        lengths = {len(campaign.events_of(unit)), len(campaign.history(unit).events)}
        check(lengths == {len(tuned.history(7))}, "the histories are as long")
        rates = {name: 1 / each for name, each in by_turns(5 * repeats, **histories).items()}
        yield from _against("One unit's events", rates, tuned=1)
        yield from _against(
            "Its history, folded and worded", rates | {"ours": rates["told"]}, tuned=0.7
        )
    yield _past(path, tuned, deeds, repeats)


def writing(folder: Path, repeats: int) -> Iterator[Figure]:
    stock, tuned = _peers(folder, "append")
    rates = _appending(folder / "append.db", {"stock": stock, "tuned": tuned})
    yield from _against("Batched append", rates, tuned=1, stock=3)
    floor, credit = Floor(folder / "floor.db"), commands.Credit(faction="Valdor", amount=1)
    with Campaign.open(folder / "append.db") as campaign, closing(floor.connection):
        before, body = campaign.status().factions[0].treasury, credit.encoded()
        spent = {"ours": 0.0, "floor": 0.0}
        for _ in range(repeats * COMMITS):
            spent["ours"] += timed(partial(campaign.execute, credit))
            spent["floor"] += timed(partial(floor.commit, body))
        check(
            campaign.status().factions[0].treasury == before + repeats * COMMITS, "all are credited"
        )
    rates = {name: repeats * COMMITS / each for name, each in spent.items()}
    yield from _against("One durable entry", rates, floor=0.7)


def postgresql(folder: Path, repeats: int) -> Iterator[Figure]:
    if not (server := os.environ.get("WARLEDGER_TEST_POSTGRES")):
        print("PostgreSQL is left out. `scripts/with-postgres scripts/bench` starts a server.")
        return
    url, run = make_url(server), secrets.token_hex(4)

    def tuned(name: str) -> dict[str, Peer]:
        with create_engine(url).begin() as connection:
            connection.exec_driver_sql(f"CREATE SCHEMA tuned_{name}_{run}")
        place = {"DBNAME": url.database, "HOST": url.host, "PORT": url.port, "USER": url.username}
        place |= {"PASSWORD": url.password or "none", "SCHEMA": f"tuned_{name}_{run}"}
        settings = {f"POSTGRES_{key}": str(value) for key, value in place.items()}
        return {"tuned": Tuned(settings | {"PERSISTENCE_MODULE": "eventsourcing.postgres"})}

    appenders, readers = tuned("append"), tuned("war")
    rates = _appending(f"{server}?schema=append_{run}", appenders)
    yield from _against("PostgreSQL append", rates, tuned=1.5)
    war_of(EVENTS, location := f"{server}?schema=war_{run}")
    with Campaign.open(location) as campaign:
        rates = _replaying(campaign, readers, _filled(campaign, readers), repeats)
    for peer in (*appenders.values(), *readers.values()):
        peer.application.close()
    yield from _against("PostgreSQL replay", rates, tuned=1.5)
