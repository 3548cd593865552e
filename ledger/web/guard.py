"""Who gets in: only with the token, only under our own name, and writes only from our own pages."""

import ipaddress
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from ledger.values import limits

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'; "
    "base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# A file, and the form around it.
_LARGEST_BODY = limits.FILE_BYTES + 2**20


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

    @property
    def _cookie(self) -> str:
        # Cookies know no ports, and two campaigns may be served at once.
        return f"warledger-{self.port}"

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

    def _objection(self, request: Request) -> tuple[int, str] | None:
        headers, host = request.headers, request.headers.get("host", "")
        if not self._is_our_name(host):
            return 400, "This is not the war room's address."
        bearer = headers.get("authorization", "").removeprefix("Bearer ")
        shown = self._is_token(bearer) or self._is_token(request.query_params.get("token"))
        if not (shown or self._is_token(request.cookies.get(self._cookie))):
            return 403, "Open the address that `warledger serve` printed, token and all."
        if request.method in ("GET", "HEAD"):
            return None
        # A browser adds the cookie by itself, so with that alone it must say who is asking.
        if headers.get("origin", f"http://{host}" if shown else None) != f"http://{host}":
            return 403, "Changes come only from the war room's own pages."
        length = headers.get("content-length", "" if "transfer-encoding" in headers else "0")
        if not length.isdecimal() or int(length) > _LARGEST_BODY:
            return 413, "A request states its length, and is at most 50 MB."
        return None

    async def __call__(
        self, request: Request, answer: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        if objection := self._objection(request):
            return PlainTextResponse(objection[1], objection[0], _HEADERS)
        response = await answer(request)
        response.headers.update(_HEADERS)
        if self._is_token(request.query_params.get("token")):
            response.set_cookie(self._cookie, self.token, httponly=True, samesite="strict")
        return response
