"""The campaigns of the server's folder: opening one, a new one, the example, or a restore."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ledger.campaign import Campaign
from ledger.values.errors import Refused, Unavailable, blaming
from ledger.values.messages import say
from ledger.values.names import without_passwords
from ledger.web.context import Visit, Visiting
from ledger.web.news import News
from ledger.web.rendering import bare
from ledger.web.served import ServedCampaign
from ledger.web.transfers import uploaded
from ledger.web.writes import finished

router = APIRouter(include_in_schema=False)


@router.get("/start")
def start(visit: Visiting) -> Response:
    folder = visit.folder
    html = bare(
        visit.request,
        "start",
        folder=folder,
        place=str(folder.path or without_passwords(folder.own.location)),
        came_from=visit.served.file or folder.own_file,
        has_room=bool(folder.path) or not folder.own.exists(),
    )
    return HTMLResponse(html)


def _entering(
    visit: Visit, served: ServedCampaign, headline: str, *warnings: str, to: str = "/"
) -> Response:
    try:
        visit.folder.remember()
    except Unavailable as error:
        warnings += (say("After a restart, you will have to open it again. {error}", error),)
    there = replace(visit, served=served, timeline=None, point=None, day=None, eyes=None)
    with there.opened() as context:
        news = News(headline, lines=tuple((each, True) for each in warnings))
        return finished(context, news, to=to)


def _adding(visit: Visit, make: Callable[[str], object], headline: str, to: str = "/") -> Response:
    served, original = visit.folder.add(make, visit.form.get("key"))
    if not original:
        return _entering(visit, served, headline, to=to)
    apart = say(
        "This is a copy, and {original} is as it was. "
        "The copy has no players' links and no webhook, and its schedules are paused.",
        original,
    )
    return _entering(visit, served, headline, apart, to=to)


@router.post("/start/open")
def open_campaign(visit: Visiting) -> Response:
    file = visit.form.get("file", "")
    return _entering(visit, visit.folder.open(file), say("{file} is open.", file))


@router.post("/do/init")
def init(visit: Visiting) -> Response:
    form = visit.form

    def begin(location: str) -> None:
        calendar = uploaded(visit, "calendar") if "calendar" in visit.files else nullcontext()
        with calendar as file, blaming("start"):
            Campaign.init(
                location,
                form.get("start", ""),
                name=form.get("name") or None,
                seed=form.get("seed") or None,
                calendar=file,
                language=form.get("language_") or None,
                no_payday=[each.strip() for each in form.get("no_payday", "").split(",") if each],
            )

    return _adding(visit, begin, say("The campaign has begun."))


def _play_the_example(location: str) -> None:
    """It is a file of commands, which only the command line reads."""
    played = subprocess.run(
        [sys.executable, "-P", "-m", "ledger", "demo"],
        env=os.environ | {"WARLEDGER_CAMPAIGN": location, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if played.returncode:
        raise Refused(played.stderr.strip())


@router.post("/do/demo")
def demo(visit: Visiting) -> Response:
    return _adding(visit, _play_the_example, say("This is the example. Try anything."))


@router.post("/do/restore")
def restore(visit: Visiting) -> Response:
    is_damaged = bool(visit.form.get("damaged"))

    def bring_back(location: str) -> None:
        with uploaded(visit, "file") as file:
            if is_damaged:
                Campaign.recover(file, location, seed=visit.form.get("seed") or None)
            else:
                Campaign.restore(file, location)

    if is_damaged:
        return _adding(visit, bring_back, say("This is all that could be saved."), "/log")
    return _adding(visit, bring_back, say("The campaign is restored."))
