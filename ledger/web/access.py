"""The one place that says what a player's token may ask for. Whatever is not here is the GM's."""

import re
from typing import Literal

from ledger.campaign import Campaign
from ledger.engine.links import Seat

Lane = Literal["reading", "writing"]

_ID = "[0-9]{1,18}"
_ANYONE = re.compile(
    r"(GET|HEAD) /(|map|map/file|map/picture|battles|report|report/file|errata|rules"
    r"|language|static/[\w.-]+"
    rf"|(units|factions|armies|regions|characters|loans|contracts|battles)/{_ID}"
    rf"|api/(pulse|status|milestones|questions|(units|battles)/{_ID}))"
)
_A_FACTION: dict[str, Lane] = {
    "GET /orders": "reading",
    "GET /api/orders": "reading",
    "GET /letters": "reading",
    "GET /api/letters": "reading",
    "POST /letters": "writing",
    "POST /api/letters": "writing",
    "POST /letters/read": "writing",
    "POST /api/letters/read": "writing",
    "POST /orders/check": "reading",
    "POST /orders": "writing",
    "POST /api/orders": "writing",
}


def is_for_any_reader(path: str) -> bool:
    return _ANYONE.fullmatch(f"GET {path}") is not None


def _is_a_readers_question(asked: str) -> bool:
    words = asked.removeprefix("GET /api/questions/")
    model = words != asked and Campaign.questions().get(words.replace("/", " "))
    return bool(model and model.for_readers)


def lane_for(seat: Seat, method: str, path: str) -> Lane | None:
    asked = f"{method} {path}"
    if _ANYONE.fullmatch(asked) or _is_a_readers_question(asked):
        return "reading"
    return _A_FACTION.get(asked) if seat.name else None
