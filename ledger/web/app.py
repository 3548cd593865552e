"""The routes under one guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from ledger.values.errors import LedgerError
from ledger.values.release import RELEASE
from ledger.web.api import api
from ledger.web.folder import Folder
from ledger.web.game_pages import game_pages
from ledger.web.guard import Guard
from ledger.web.places import route_modules
from ledger.web.refusals import refusal


def war_room(folder: Folder, guard: Guard) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        folder.resume()
        yield
        folder.close()

    # FastAPI's own pages of docs would fetch their scripts from the internet.
    app = FastAPI(
        title="Warledger", version=RELEASE, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.folder = folder
    app.middleware("http")(guard)
    for kind in (LedgerError, RequestValidationError, 404, 405):
        app.add_exception_handler(kind, refusal)
    for router in (*(module.router for module in route_modules()), api, game_pages()):
        app.include_router(router)
    # The Windows registry may call these plain text, which a browser then refuses to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(packages=[("ledger.web", "static")]))
    return app
