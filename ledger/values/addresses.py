"""The address at which players reach a server."""

import re

from ledger.values.errors import Refused
from ledger.values.messages import say

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")

DOOR = "/enter"


def door_for(token: str) -> str:
    return f"{DOOR}#token={token}"


def origin_of(url: str) -> str:
    """As a browser spells it, with no port that goes without saying."""
    origin = url.strip().lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise Refused(say("{--public-url} is a site with no path, as in https://war.example.org."))
    return origin.removesuffix(":443" if origin.startswith("https") else ":80")
