"""How a refusal is shown: to a program, beside a form's field, or as a page."""

import logging
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from ledger.corrections.conflicts import Unsettled
from ledger.values.errors import Conflict, LedgerError, NotFound, Refused, TooMany, Unavailable
from ledger.values.messages import joined, revalued, say
from ledger.values.model import complaint
from ledger.values.names import printable, without_passwords
from ledger.web.languages import language_of
from ledger.web.rendering import bare
from ledger.web.writes import sent_by_script

_STATUSES = ((TooMany, 429), (Conflict, 409), (NotFound, 404), (Refused, 400), (LedgerError, 503))
_TITLES = {409: say("The campaign has moved on"), 500: say("Something went wrong")}


def _way_out(request: Request, error: LedgerError) -> str:
    """It keeps the timeline and the reader, unless that is the very thing that was refused."""
    asked = request.query_params
    kept = {name: asked[name] for name in ("campaign", "timeline", "as") if asked.get(name)}
    if error.field == "campaign":
        return "/start"
    if error.field == "as":
        # The table may be looking, and must not be shown the GM's view.
        kept["as"] = "public"
    if error.field == "timeline":
        kept.pop("timeline", None)
    return f"/?{urlencode(kept)}" if kept else "/"


def refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        faults = (complaint(fault | {"loc": fault["loc"][-1:]}) for fault in error.errors())
        error = Refused(say("{complaints}.", joined(faults, "; ")))
    if isinstance(error, HTTPException):
        error = NotFound(say("There is nothing at this address."))
    assert isinstance(error, LedgerError)
    status = next(status for kind, status in _STATUSES if isinstance(error, kind))
    message = without_passwords(revalued(error, printable))
    if request.state.seat and not isinstance(error, Refused):
        # It may name the server's files, or a game that the GM is trying out.
        error = Unavailable(say("The campaign cannot be reached just now."), say("Try again soon."))
        message = str(error)
    return _shown(request, error, message, status)


def unforeseen(request: Request, error: Exception, *, has_written: bool) -> Response:
    """`has_written` is whether this process has committed anything since the request came."""
    # No address is logged, since an old link has its token in it.
    logging.getLogger("warledger.web").error("A request met a fault.", exc_info=error)
    where = say("your Orders page") if request.state.seat else say("the log")
    written = (
        say("What you asked for may have been written: see {where} before you repeat it.", where)
        if has_written and request.method == "POST"
        else say("Nothing was written.")
    )
    fault = LedgerError(
        say("Warledger met a fault of its own, which its server has noted."), written
    )
    return _shown(request, fault, str(fault), 500)


def _has_no_campaign(request: Request) -> bool:
    """Whether the GM has come to a server that was started with none."""
    if request.state.seat or request.query_params.get("campaign"):
        return False
    return not request.app.state.folder.own.exists()


def _shown(request: Request, error: LedgerError, message: str, status: int) -> Response:
    document = {"ok": False, "error": message, "details": revalued(error.details(), printable)}
    if request.url.path.startswith("/api/"):
        return JSONResponse(error.document() if isinstance(error, Unsettled) else document, status)
    if sent_by_script(request):
        html = bare(request, "fault", **document)
        worded = {"error": language_of(request).word(message), "field": error.field, "html": html}
        return JSONResponse(document | worded, status)
    if status == 404 and request.method == "GET" and _has_no_campaign(request):
        return RedirectResponse("/start", 303)
    html = bare(
        request,
        "refusal",
        **document,
        title=_TITLES.get(status, say("That cannot be done")),
        way_out=_way_out(request, error),
    )
    return HTMLResponse(html, status)
