"""Whether a player's browser has shown their newest errata. It alone remembers that."""

from collections.abc import Sequence
from hashlib import sha256

from fastapi import Response

from ledger.stories.parts import Story
from ledger.web.context import Visit

_TEN_YEARS = 10 * 365 * 24 * 3600


def _cookie(visit: Visit) -> str:
    """A browser sends one host's cookies to all of its ports."""
    return f"errata-read-{visit.request.url.port or ''}"


def _mark(stories: Sequence[Story]) -> str:
    return sha256(repr(stories[:1]).encode()).hexdigest()[:16]


def are_unread(visit: Visit, stories: Sequence[Story]) -> bool:
    return bool(stories) and visit.request.cookies.get(_cookie(visit)) != _mark(stories)


def with_errata_read(page: Response, visit: Visit, stories: Sequence[Story]) -> Response:
    if stories:
        page.set_cookie(_cookie(visit), _mark(stories), max_age=_TEN_YEARS, httponly=True)
    return page
