"""Posting to a Discord-compatible webhook. Its address is a secret, and is in no message here."""

import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException, InvalidURL
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from urllib3 import encode_multipart_formdata

from ledger.values import limits
from ledger.values.errors import Unavailable
from ledger.values.messages import say
from ledger.values.names import printable
from ledger.values.release import RELEASE

_WAITS = (0.5, 1.0, 2.0)
# After any other fault of a server, as a 502 or a 504, the post may have been made all the same.
_WORTH_ANOTHER_TRY = (
    HTTPStatus.TOO_MANY_REQUESTS,
    HTTPStatus.INTERNAL_SERVER_ERROR,
    HTTPStatus.SERVICE_UNAVAILABLE,
)
_TIMEOUT = 10.0
_SUPPRESS_EMBEDS = 4
# Without a version Discord uses an old one, which gives `retry_after` in milliseconds.
_API = "/api/v10/webhooks/"
_ANY_API = re.compile(r"^/api(?:/v[0-9]+)?/webhooks/")
_FORUM_NEEDS_A_THREAD = 220001
_LONGEST_THREAD_NAME = 100
_LONGEST_REASON = 200
# Discord may block an agent that is not named in this form.
_HEADERS = {
    "Content-Type": "application/json",
    "User-Agent": say("DiscordBot (Warledger, {release})", RELEASE),
}


class _Rejection(NamedTuple):
    status: int
    # Discord's own number and words for the error.
    code: object
    reason: str
    retry_after: float


def _read_rejection(error: HTTPError) -> _Rejection:
    body, retry_after = {}, 0.0
    with error, suppress(ValueError, TypeError, RecursionError, OSError, HTTPException):
        body = {**json.loads(error.read(10_000))}
    # Discord gives the wait in the body, to the millisecond, and rounded in a header.
    with suppress(ValueError, TypeError, OverflowError):
        retry_after = float(body.get("retry_after") or error.headers.get("Retry-After", ""))
    return _Rejection(error.code, body.get("code"), str(body.get("message", "")), retry_after)


def _without_secrets(text: str, address: str) -> str:
    """A server's error may repeat the address that it was asked for."""
    parts = urlsplit(address)
    pieces = [*parts.path.split("/"), *(value for _, value in parse_qsl(parts.query))]
    secrets = {piece for piece in pieces if len(piece) > 3 and piece != "webhooks"}
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***")
    return printable(text)[:_LONGEST_REASON].rstrip(".")


class _NoRedirects(HTTPRedirectHandler):
    """urllib would follow one with a GET that has no message, and take that for success."""

    def redirect_request(self, *_: object) -> None:
        return None


def _request(address: str, message: str, thread_name: str | None, png: bytes | None) -> Request:
    body = {"content": message, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    if thread_name:
        body["thread_name"] = thread_name[:_LONGEST_THREAD_NAME]
    parts = urlsplit(address)
    # Unless it is told to wait, Discord reports no error for a message that it did not save.
    query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})
    pinned = parts._replace(path=_ANY_API.sub(_API, parts.path), query=query, fragment="")
    if png is None:
        return Request(pinned.geturl(), json.dumps(body).encode(), _HEADERS)
    form, kind = encode_multipart_formdata(
        {"payload_json": json.dumps(body), "files[0]": ("map.png", png, "image/png")}
    )
    return Request(pinned.geturl(), form, _HEADERS | {"Content-Type": kind})


def _send(address: str, message: str, title: str, png: bytes | None) -> _Rejection | None:
    """One attempt. A forum takes no loose message, so there it starts a thread with this title."""
    for thread_name in (None, title):
        try:
            request = _request(address, message, thread_name, png)
            build_opener(_NoRedirects).open(request, timeout=_TIMEOUT).close()
        except HTTPError as error:
            rejection = _read_rejection(error)
            if rejection.code != _FORUM_NEEDS_A_THREAD:
                break
        else:
            return None
    return rejection


def address_in(source: str | Path) -> str | None:
    """In the environment variable of this name, or in this file."""
    address = ""
    with suppress(OSError, UnicodeError):
        address = source.read_text("utf-8") if isinstance(source, Path) else os.getenv(source, "")
    return address.strip() if address.strip().startswith(("https://", "http://")) else None


def post(
    source: str | Path,
    message: str,
    sleep: Callable[[float], object] = time.sleep,
    *,
    title: str = "Warledger",
    png: bytes | None = None,
) -> None:
    """Post to the address that `address_in` finds, or raise `Unavailable` with the cause."""
    is_saved = isinstance(source, Path)
    webhook = say("saved webhook") if is_saved else say("webhook in {source}", source)
    if not (address := address_in(source)):
        place = (
            say("The file of the saved webhook")
            if is_saved
            else say("The environment variable {source}", source)
        )
        raise Unavailable(say("{place} holds no webhook address.", place))
    for wait in (*_WAITS, None):
        asked = 0.0
        try:
            rejection = _send(address, message, title, png)
        except URLError as error:
            cause = say(
                "it could not be reached ({without_secrets})",
                _without_secrets(str(error.reason), address),
            )
        except (InvalidURL, ValueError):
            cause = say("its address is not a valid URL")
            break
        except (OSError, HTTPException) as error:
            raise _in_doubt(webhook, _without_secrets(str(error), address)) from None
        else:
            if rejection is None:
                return
            reason, asked = _without_secrets(rejection.reason, address), rejection.retry_after
            cause = (
                say("it answered {status} ({reason})", rejection.status, reason)
                if reason
                else say("it answered {status}", rejection.status)
            )
            if rejection.status not in _WORTH_ANOTHER_TRY:
                if rejection.status > HTTPStatus.INTERNAL_SERVER_ERROR:
                    raise _in_doubt(webhook, say("a gateway answered {status}", rejection.status))
                break
        if wait is None or not 0 <= asked <= limits.WEBHOOK_WAIT_SECONDS:
            break
        sleep(max(wait, asked))
    raise Unavailable(say("Nothing was posted to the {webhook}: {cause}.", webhook, cause))


def _in_doubt(webhook: str, cause: str) -> Unavailable:
    return Unavailable(
        say(
            "The {webhook} gave no answer ({cause}), so the post may not have been made.",
            *(webhook, cause),
        ),
        say("It is not sent again, since it might then appear twice."),
    )
