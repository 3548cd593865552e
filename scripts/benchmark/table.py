"""A served campaign: 50 players at once, and a map of 250 regions."""

import json
import math
import random
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx

from ledger import Campaign
from ledger.rules.realm.maps import DrawMap
from scripts.benchmark.measuring import PROGRAM, Figure, check, compared, copy_of, timed, warledger
from scripts.benchmark.wars import usual_war

_PLAYERS, _ROUNDS = 50, 3
_PAGES = ("/", "/map", "/orders", "/report", "/battles", "/api/status")
# A player reads a page for this long on average, before asking for the next.
_READING_SECONDS = 5


@contextmanager
def _served(path: Path) -> Iterator[tuple[httpx.Client, str]]:
    words = [str(PROGRAM), "--campaign", str(path), "serve", "--port", "0"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            root, _, token = server.stdout.readline().strip().partition("/enter#token=")
            # The server closes an idle connection, and a request that met the closing would fail.
            limits = httpx.Limits(max_keepalive_connections=0)
            with httpx.Client(base_url=root, timeout=120, trust_env=False, limits=limits) as client:
                yield client, token
        finally:
            server.terminate()


def _read(client: httpx.Client, token: str, page: str) -> float:
    headers = {"Authorization": f"Bearer {token}"}
    return timed(lambda: client.get(page, headers=headers).raise_for_status())


def players(folder: Path, repeats: int) -> Iterator[Figure]:
    usual_war(path := folder / "war.db", factions=_PLAYERS, each=4, years=1)
    with Campaign.open(path) as campaign:
        tokens = [campaign.invite(f"F{nth}").remarks["token"] for nth in range(_PLAYERS)]
        turn = campaign.world().year
    with _served(path) as (client, gm):
        alone = {
            page: statistics.median([_read(client, each, page) for each in tokens[: 2 * repeats]])
            for page in _PAGES
        }

        def play(nth: int) -> tuple[list[float], list[tuple[str, int]]]:
            chance, ratios, sent = random.Random(nth), [], []
            for round in range(_ROUNDS):
                for page in chance.sample(_PAGES, 3):
                    time.sleep(chance.uniform(0, 2 * _READING_SECONDS))
                    ratios.append(_read(client, tokens[nth], page) / alone[page])
                sheet = {"text": f"repair U{nth}-{round}", "turn": turn}
                bearer = {"Authorization": f"Bearer {tokens[nth]}"}
                sent.append(
                    (
                        str(sheet["text"]),
                        client.post("/api/orders", json=sheet, headers=bearer).status_code,
                    )
                )
            return ratios, sent

        with ThreadPoolExecutor(_PLAYERS) as threads:
            results = threads.map(play, range(_PLAYERS))
            time.sleep(6 * _READING_SECONDS)
            advance = {"command": "advance", "fields": {"years": 1}}
            client.post(
                "/api/commands", json=advance, headers={"Authorization": f"Bearer {gm}"}
            ).raise_for_status()
            ratios, answers = zip(*results, strict=True)

    with Campaign.open(path) as campaign:
        for token, sent in zip(tokens, answers, strict=True):
            seat = campaign.seat_of(token)
            kept = (
                [(each.text, each.act, each.turn) for each in campaign.sheets_of(seat)]
                if seat
                else []
            )
            told = [
                (text, {200: "sent", 409: "drafted"}.get(status), turn) for text, status in sent
            ]
            check(
                kept == told,
                "each sheet is in its turn, or else its player was told that it is a draft",
            )
        check(not campaign.turn_status().submitted, "no sheet lands in the next turn")
    statuses = {status for sent in answers for _, status in sent}
    check(statuses == {200, 409}, "the turn is resolved while sheets come")
    slow = statistics.quantiles([each for own in ratios for each in own], n=20)[-1]
    measure = "The 95th percentile of pages with 50 players, against alone"
    yield Figure(measure, slow, 1, "times", "at most", 3)


def geometry(folder: Path, repeats: int) -> Iterator[Figure]:
    def outline(nth: int) -> str:
        """With twice the corners of a real province."""
        corners = (
            (nth % 20 * 80 + 39 * math.cos(a), nth // 20 * 80 + 39 * math.sin(a))
            for a in (math.tau * (n % 50) / 50 for n in range(51))
        )
        return f"POLYGON (({', '.join(f'{x:.1f} {y:.1f}' for x, y in corners)}))"

    usual_war(bare := folder / "bare.db", factions=50, each=4, years=0)
    with Campaign.open(drawn := copy_of(bare)) as campaign:
        outlines = [(f"R{nth}", outline(nth)) for nth in range(250)]
        campaign.execute(DrawMap(width=1600, height=1100, outline=outlines))
        size = len(campaign.map_svg(link=lambda noun, id: f"/{noun}/{id}").encode()) / 1000
    check(
        len(json.loads(warledger(drawn, "status", "--json"))["regions"]) == 250,
        "it has 250 regions",
    )
    ours, theirs = (partial(warledger, path, "status") for path in (drawn, bare))
    yield compared("`status` with 250 outlines, against none", 2 * repeats, ours, theirs, 1.1)
    yield Figure("That map's drawing, against 500 KB", size, 500, "KB", "at most", 1)
