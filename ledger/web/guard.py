"""Who gets in: only with a token, only under our own name, and writes only from our own pages."""

import ipaddress
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool

from ledger.values import limits
from ledger.values.errors import LedgerError
from ledger.web.access import lane_for
from ledger.web.served import ServedCampaign

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; form-action 'self'; "
    "frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# A file, and the form around it.
_LARGEST_BODY = limits.FILE_BYTES + 2**20
_DOOR = "/play/"
_A_YEAR = 365 * 24 * 3600
_NOT_IN = (
    "This link does not work, or no longer does. Ask your GM for a new one. "
    "If you are the GM, open the address that Warledger printed when it started, token and all."
)
_PAGE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="light dark"><title>Warledger</title>'
    '<p style="font: 1.1rem/1.5 system-ui; max-width: 32rem; margin: 3rem auto; padding: 1rem">{}'
)
Answer = Callable[[Request], Awaitable[Response]]


def _no(request: Request, status: int, why: str) -> Response:
    headers = {"Retry-After": "60"} if status == 429 else None
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(_PAGE.format(why), status, headers)
    return PlainTextResponse(why, status, headers)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


@dataclass(frozen=True)
class Guard:
    token: str
    host: str
    port: int
    # Where a reverse proxy shows it, as in https://war.example.org.
    origin: str | None = None

    @property
    def _cookie(self) -> str:
        # Cookies know no ports, and two campaigns may be served at once.
        port = (urlsplit(self.origin).port or 443) if self.origin else self.port
        return f"warledger-{port}"

    def _is_public(self, host: str) -> bool:
        return self.origin is not None and host.lower() == urlsplit(self.origin).netloc

    def _is_our_name(self, header: str) -> bool:
        """A foreign site can point its own name here, but it cannot be at a bare address."""
        try:
            asked = urlsplit(f"//{header}")
            name, port = asked.hostname or "", asked.port or 80
        except ValueError:
            return False
        on_the_network = self.host not in _LOOPBACK and _is_address(name)
        known = name in (*_LOOPBACK, self.host.lower()) or on_the_network
        return known and port == self.port and "@" not in header

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), self.token.encode())

    def _token_in(self, request: Request) -> tuple[str, bool]:
        """The token, and whether it was shown on purpose and not added by a browser."""
        path = request.scope["path"]
        shown = (
            (path.removeprefix(_DOOR) if path.startswith(_DOOR) else "")
            or request.headers.get("authorization", "").removeprefix("Bearer ")
            or request.query_params.get("token")
        )
        return (shown, True) if shown else (request.cookies.get(self._cookie, ""), False)

    def _objection_to_a_write(self, request: Request, shown: bool, most: int) -> Response | None:
        headers = request.headers
        ours = (f"http://{headers['host']}", self.origin or "")
        # A browser adds the cookie by itself, so with that alone it must say who is asking.
        if (headers.get("origin") or (ours[0] if shown else None)) not in ours:
            return _no(request, 403, "Changes come only from the war room's own pages.")
        length = headers.get("content-length", "" if "transfer-encoding" in headers else "0")
        if not length.isdecimal() or int(length) > most:
            size = f"{limits.FILE_BYTES >> 20} MB" if most > 2**20 else f"{most >> 10} KB"
            return _no(request, 413, f"A request states its length, and is at most {size}.")
        return None

    async def _admit(self, request: Request, answer: Answer, token: str, shown: bool) -> Response:
        served: ServedCampaign = request.app.state.served
        throttle, path = served.throttle, request.scope["path"]
        is_gm = self._is_token(token)
        seat = await run_in_threadpool(served.seat_of, token) if token and not is_gm else None
        if not (is_gm or seat):
            if token and not throttle.allows("guessing", request.client and request.client.host):
                return _no(request, 429, "Too many wrong tokens. Wait a minute.")
            return _no(request, 403, _NOT_IN)
        request.state.seat, request.state.origin = seat, self.origin
        request.state.admitted = True
        if path.startswith(_DOOR) and request.method in ("GET", "HEAD"):
            return RedirectResponse("/", 303)
        lane = seat and lane_for(seat, request.method, path)
        if seat and not lane:
            return _no(request, 403, "This link does not lead there.")
        most = limits.PLAYER_BODY_BYTES if seat else _LARGEST_BODY
        if request.method not in ("GET", "HEAD") and (
            objection := self._objection_to_a_write(request, shown, most)
        ):
            return objection
        if not (seat and lane):
            return await answer(request)
        if not throttle.allows(lane, seat.invitation):
            return _no(request, 429, "This link has asked too often. Wait a minute.")
        # Read first, so that a body which trickles in holds up no lane.
        if request.method == "POST":
            await request.body()
        async with throttle.turn(lane, seat.invitation):
            return await answer(request)

    async def __call__(self, request: Request, answer: Answer) -> Response:
        host = request.headers.get("host", "")
        token, shown = self._token_in(request)
        request.state.admitted = False
        try:
            if self._is_public(host) or self._is_our_name(host):
                response = await self._admit(request, answer, token, shown)
            else:
                response = _no(request, 400, "This is not the war room's address.")
        except LedgerError:
            response = _no(request, 503, "The campaign cannot be read just now.")
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        if request.state.admitted and token in str(request.url):
            self._remember(request, response, token)
        return response

    def _remember(self, request: Request, response: Response, token: str) -> None:
        """A link comes from a chat on another site, and a strict cookie would not follow it."""
        is_player = request.state.seat is not None
        response.set_cookie(
            self._cookie,
            token,
            max_age=_A_YEAR if is_player else None,
            httponly=True,
            secure=(self.origin or "").startswith("https"),
            samesite="lax" if is_player else "strict",
        )
