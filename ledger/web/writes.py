"""What every form's route does: check that its page is still true, write, and say what was done."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from pydantic import TypeAdapter

from ledger.engine.receipts import How, Receipt
from ledger.values.errors import Conflict, Refused
from ledger.values.messages import say
from ledger.values.model import refusing
from ledger.web.context import Form, RequestContext, Visit, for_the_gm
from ledger.web.news import News, news_of
from ledger.web.rendering import fragment

_OUR_OWN = re.compile(r"/(?![/\\])[^\x00-\x20]*")
_HOW = TypeAdapter(How)


def how_of(form: Form) -> How:
    """For any writing call: `campaign.undo(**how_of(form))`."""
    with refusing():
        how = _HOW.validate_python(
            {name: form[name] for name in How.__annotations__ if form.get(name)}
        )
    # A preview is of the campaign as it is now, and leaves the form's key unused.
    return {"why": how.get("why"), "dry_run": True} if how.get("dry_run") else how


def sent_by_script(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


@contextmanager
def writing(visit: Visit) -> Iterator[RequestContext]:
    """`visit.opened()` for a form of the GM's."""
    with visit.opened(writes=True) as context:
        in_use = for_the_gm(context).timeline
        # A fork shares its head with its source, so the head alone does not show a switch.
        if (shown := visit.form.get("shown_timeline", in_use)) != in_use:
            raise Conflict(
                say(
                    "That page showed the timeline {shown}, and {in_use} is now in use.",
                    *(shown, in_use),
                ),
                say("Nothing was written. Look at it again, and then repeat this."),
            )
        yield context


def own_address(address: str) -> str:
    """No form or link may send a reader on to another site."""
    return address if _OUR_OWN.fullmatch(address) else "/"


def leading_to(request: Request, address: str) -> Response:
    if sent_by_script(request):
        return JSONResponse({"goto": address})
    return RedirectResponse(address, 303)


def previewed(context: RequestContext, template: str, **values: Any) -> Response:
    """The page stays, and shows this under the form that was sent."""
    html = fragment(context, template, **values)
    if sent_by_script(context.visit.request):
        return JSONResponse({"html": html})
    return HTMLResponse(html)


def redrawn(
    context: RequestContext,
    template: str,
    refusal: Refused | None = None,
    *,
    refused_in: str = "fault",
    **values: Any,
) -> Response:
    """The page stays, and this takes the place of the part of its form that has the same id."""
    part = fragment(context, template, **values)
    said = refusal and fragment(
        context, refused_in, **values, error=str(refusal), details=refusal.details()
    )
    status = 400 if refusal else 200
    if sent_by_script(context.visit.request):
        error = context.language.word(refusal or "")
        return JSONResponse({"part": part, "html": said, "error": error}, status)
    return HTMLResponse(part + (said or ""), status)


def finished(
    context: RequestContext,
    outcome: Receipt | News,
    headline: str | None = None,
    *,
    to: str | None = None,
    timeline: str | None = None,
) -> Response:
    """Go `to` an address, or else to the form's `back`, and tell the outcome there."""
    visit = context.visit
    news = (
        outcome
        if isinstance(outcome, News)
        else news_of(context.campaign, outcome, context.language, headline)
    )
    if isinstance(outcome, Receipt) and outcome.dry_run:
        return previewed(context, "news", news=news)
    visit.served.post(news, done := secrets.token_urlsafe(6))
    address = urlsplit(own_address(to or visit.form.get("back", "")))
    place = {"at": None, "day": None, "timeline": timeline or visit.timeline, "done": done}
    link = context.link(address.path, **dict(parse_qsl(address.query)) | place)
    return leading_to(visit.request, f"{link}#{address.fragment}" if address.fragment else link)
