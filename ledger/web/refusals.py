"""How a refusal is shown: to a program, beside a form's field, or as a page."""

from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from ledger.values.errors import Conflict, LedgerError, NotFound, Refused, TooMany, Unavailable
from ledger.values.names import printable, without_passwords
from ledger.web.rendering import templates
from ledger.web.writes import sent_by_script

_STATUSES = ((TooMany, 429), (Conflict, 409), (NotFound, 404), (Refused, 400), (LedgerError, 503))


def _way_out(request: Request, error: LedgerError) -> str:
    """It keeps the timeline and the reader, unless that is the very thing that was refused."""
    asked = request.query_params
    kept = {name: asked[name] for name in ("timeline", "as") if asked.get(name)}
    if error.field == "as":
        # The table may be looking, and must not be shown the GM's view.
        kept["as"] = "public"
    if error.field == "timeline":
        kept.pop("timeline", None)
    return f"/?{urlencode(kept)}" if kept else "/"


def refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
        error = Refused(f"{'; '.join(faults)}.")
    if isinstance(error, HTTPException):
        error = NotFound("There is nothing at this address.")
    assert isinstance(error, LedgerError)
    status = next(status for kind, status in _STATUSES if isinstance(error, kind))
    message = printable(without_passwords(str(error)))
    if request.state.seat and not isinstance(error, Refused):
        # It may name the server's files, or a game that the GM is trying out.
        error = Unavailable(message := "The campaign cannot be reached just now. Try again soon.")
    document = {"ok": False, "error": message, "details": error.details()}
    if request.url.path.startswith("/api/"):
        return JSONResponse(document, status)
    if sent_by_script(request):
        html = templates.get_template("fault.html").render(document)
        return JSONResponse(document | {"field": error.field, "html": html}, status)
    if status == 404 and request.method == "GET" and not request.app.state.served.exists():
        return RedirectResponse("/start", 303)
    html = templates.get_template("refusal.html").render(
        document, conflict=isinstance(error, Conflict), way_out=_way_out(request, error)
    )
    return HTMLResponse(html, status)
