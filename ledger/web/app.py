"""The routes under one guard, and how a refusal is shown."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ledger.values.errors import Conflict, LedgerError, NotFound, Refused
from ledger.values.names import printable, without_passwords
from ledger.values.release import RELEASE
from ledger.web.api import api
from ledger.web.context import ServedCampaign
from ledger.web.forms import forms
from ledger.web.gm_pages import gm_pages
from ledger.web.guard import Guard
from ledger.web.pages import pages
from ledger.web.rendering import templates

_STATUSES = ((Conflict, 409), (NotFound, 404), (Refused, 400), (LedgerError, 503))


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
        error = Refused(f"{'; '.join(faults)}.")
    if isinstance(error, HTTPException):
        error = NotFound("There is nothing at this address.")
    assert isinstance(error, LedgerError)
    status = next(status for kind, status in _STATUSES if isinstance(error, kind))
    message = printable(without_passwords(str(error)))
    if request.url.path.startswith("/api/"):
        return JSONResponse({"ok": False, "error": message, "details": error.details()}, status)
    # The way out must not show the table the GM's view.
    eyes = request.query_params.get("as")
    html = templates.get_template("refusal.html").render(
        message=message, conflict=isinstance(error, Conflict), eyes=eyes
    )
    return HTMLResponse(html, status)


def war_room(served: ServedCampaign, guard: Guard) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        served.close()

    # FastAPI's own pages of docs would fetch their scripts from the internet.
    app = FastAPI(
        title="Warledger", version=RELEASE, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.served = served
    app.middleware("http")(guard)
    for kind in (LedgerError, RequestValidationError, 404):
        app.add_exception_handler(kind, _refusal)
    for router in (pages, gm_pages, forms, api):
        app.include_router(router)
    # The Windows registry may call these plain text, which a browser then refuses to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(packages=[("ledger.web", "static")]))
    return app
