"""With no campaign: a new one, the example, or a restore."""

import os
import subprocess
import sys
from contextlib import nullcontext

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from ledger.campaign import Campaign
from ledger.values.errors import Refused, blaming
from ledger.values.messages import say
from ledger.values.names import without_passwords
from ledger.web.context import Visiting
from ledger.web.rendering import bare
from ledger.web.transfers import uploaded
from ledger.web.writes import finished, leading_to

router = APIRouter(include_in_schema=False)


@router.get("/start")
def start(visit: Visiting) -> Response:
    if visit.served.exists():
        return RedirectResponse("/files#another", 303)
    place = without_passwords(visit.served.location)
    return HTMLResponse(bare(visit.request, "start", place=place))


@router.post("/do/init")
def init(visit: Visiting) -> Response:
    form = visit.form
    calendar = uploaded(visit, "calendar") if "calendar" in visit.files else nullcontext()
    with calendar as file, blaming("start"):
        receipt = Campaign.init(
            visit.served.location,
            form.get("start", ""),
            name=form.get("name") or None,
            seed=form.get("seed") or None,
            calendar=file,
            no_payday=[each.strip() for each in form.get("no_payday", "").split(",") if each],
            key=form.get("key"),
        )
    with visit.opened() as context:
        return finished(context, receipt, say("The campaign has begun."))


@router.post("/do/demo")
def demo(visit: Visiting) -> Response:
    """The example is a file of commands, which only the command line reads."""
    played = subprocess.run(
        [sys.executable, "-P", "-m", "ledger", "demo"],
        env=os.environ | {"WARLEDGER_CAMPAIGN": visit.served.location, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if played.returncode:
        raise Refused(played.stderr.strip())
    return leading_to(visit.request, "/")


@router.post("/do/restore")
def restore(visit: Visiting) -> Response:
    with uploaded(visit, "file") as file:
        if not visit.form.get("damaged"):
            Campaign.restore(file, visit.served.location)
            return leading_to(visit.request, "/")
        Campaign.recover(file, visit.served.location, seed=visit.form.get("seed") or None)
    return leading_to(visit.request, "/log")
