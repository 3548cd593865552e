"""Who gets in: only with a token, only under our own name, and writes only from our own pages."""

import ipaddress
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool

from ledger.campaign.writes import last_commit
from ledger.engine.links import Seat
from ledger.values import limits
from ledger.values.addresses import DOOR
from ledger.values.errors import LedgerError
from ledger.values.messages import say
from ledger.web.access import lane_for
from ledger.web.context import PUBLIC
from ledger.web.door import bare_page, door
from ledger.web.folder import Folder
from ledger.web.languages import language_of
from ledger.web.refusals import unforeseen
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
# Links that were given out with their token in the path.
_OLD_DOOR = "/play/"
A_YEAR = 365 * 24 * 3600
_NOT_IN = say(
    "This link does not work, or no longer does. Ask your GM for a new one. "
    "If you are the GM, open the address that Warledger printed when it started, token and all."
)
Answer = Callable[[Request], Awaitable[Response]]


def _no(request: Request, status: int, why: str) -> Response:
    headers = {"Retry-After": "60"} if status == 429 else None
    language = language_of(request)
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(bare_page(language, why), status, headers)
    return PlainTextResponse(language.word(why), status, headers)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _view_of(served: ServedCampaign, seat: Seat) -> str:
    with served.campaign() as campaign, campaign.as_published(seat) as viewer:
        view = {
            **({"campaign": served.file} if served.file else {}),
            "timeline": campaign.timeline,
            "at": campaign.head(),
            "as": viewer.faction or PUBLIC,
        }
    return f"/?{urlencode(view)}"


@dataclass(frozen=True)
class Guard:
    token: str
    host: str
    port: int
    # Where a reverse proxy shows it, as in https://war.example.org.
    origin: str | None = None

    def _cookie(self, *, of_the_gm: bool) -> str:
        # Cookies know no ports, and two campaigns may be served at once.
        port = (urlsplit(self.origin).port or 443) if self.origin else self.port
        return f"warledger-gm-{port}" if of_the_gm else f"warledger-{port}"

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

    def _is_the_gms_browser(self, request: Request) -> bool:
        return self._is_token(request.cookies.get(self._cookie(of_the_gm=True)))

    def _token_in(self, request: Request) -> tuple[str, bool]:
        """The token, and whether it was shown on purpose and not added by a browser."""
        path = request.scope["path"]
        shown = (
            (path.removeprefix(_OLD_DOOR) if path.startswith(_OLD_DOOR) else "")
            or request.headers.get("authorization", "").removeprefix("Bearer ")
            or request.query_params.get("token")
        )
        cookie = self._cookie(of_the_gm=self._is_the_gms_browser(request))
        return (shown, True) if shown else (request.cookies.get(cookie, ""), False)

    def _objection_to_a_write(self, request: Request, shown: bool, most: int) -> Response | None:
        headers = request.headers
        ours = (f"http://{headers['host']}", self.origin or "")
        # A browser adds the cookie by itself, so with that alone it must say who is asking.
        if (headers.get("origin") or (ours[0] if shown else None)) not in ours:
            return _no(request, 403, say("Changes come only from the war room's own pages."))
        length = headers.get("content-length", "" if "transfer-encoding" in headers else "0")
        if not length.isdecimal() or int(length) > most:
            size = (
                say("{limit} MB", limits.FILE_BYTES >> 20)
                if most > 2**20
                else say("{most} KB", most >> 10)
            )
            return _no(
                request, 413, say("A request states its length, and is at most {size}.", size)
            )
        return None

    async def _admit(self, request: Request, answer: Answer, token: str, shown: bool) -> Response:
        folder: Folder = request.app.state.folder
        is_gm, served, seat = self._is_token(token), folder.own, None
        if token and not is_gm:
            served, seat = await run_in_threadpool(folder.seat_of, token)
        throttle, path = served.throttle, request.scope["path"]
        if not (is_gm or seat):
            return _no(request, 403, _NOT_IN)
        request.state.seat, request.state.origin = seat, self.origin
        request.state.admitted, request.state.served = True, served
        if path == DOOR or (path.startswith(_OLD_DOOR) and request.method in ("GET", "HEAD")):
            # The GM stays the GM, and looks through that player's eyes.
            peeks = seat and self._is_the_gms_browser(request)
            view = await run_in_threadpool(_view_of, served, seat) if seat and peeks else "/"
            return JSONResponse({"goto": view}) if path == DOOR else RedirectResponse(view, 303)
        lane = seat and lane_for(seat, request.method, path)
        if seat and not lane:
            return _no(request, 403, say("This link does not lead there."))
        most = limits.PLAYER_BODY_BYTES if seat else _LARGEST_BODY
        if request.method not in ("GET", "HEAD") and (
            objection := self._objection_to_a_write(request, shown, most)
        ):
            return objection
        if not (seat and lane):
            return await answer(request)
        if not throttle.allows(lane, seat.invitation):
            return _no(request, 429, say("This link has asked too often. Wait a minute."))
        # Read first, so that a body which trickles in holds up no lane.
        if request.method == "POST":
            await request.body()
        async with throttle.turn(lane, seat.invitation):
            return await answer(request)

    async def __call__(self, request: Request, answer: Answer) -> Response:
        host = request.headers.get("host", "")
        token, shown = self._token_in(request)
        request.state.admitted, request.state.seat = False, None
        at_the_door, earlier_commit = request.scope["path"] == DOOR, last_commit()
        try:
            if not (self._is_public(host) or self._is_our_name(host)):
                response = _no(request, 400, say("This is not the war room's address."))
            elif at_the_door and request.method != "POST":
                response = door(language_of(request))
            else:
                response = await self._admit(request, answer, token, shown)
        except LedgerError:
            response = _no(request, 503, say("The campaign cannot be read just now."))
        except Exception as error:
            response = unforeseen(request, error, has_written=last_commit() is not earlier_commit)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        came_by_a_link = at_the_door or token in str(request.url)
        if request.state.admitted and came_by_a_link:
            self._remember(request, response, token)
        return response

    def _remember(self, request: Request, response: Response, token: str) -> None:
        """A link comes from a chat on another site, and a strict cookie would not follow it."""
        is_player = request.state.seat is not None
        response.set_cookie(
            self._cookie(of_the_gm=not is_player),
            token,
            max_age=A_YEAR if is_player else None,
            httponly=True,
            secure=(self.origin or "").startswith("https"),
            samesite="lax" if is_player else "strict",
        )
