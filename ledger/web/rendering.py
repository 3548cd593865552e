"""Templates, and the frame that every page shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from ledger.reports.charts import PALETTE, chart_svg
from ledger.values.fixed import divide_up, within
from ledger.values.hexes import hex_at
from ledger.values.wording import counted, figure
from ledger.web import layouts
from ledger.web.context import RequestContext

T = TypeVar("T")
PAGE_SIZE = 50


def _rules_of(system: str | None) -> str:
    if system is None:
        return "entered as a result"
    return f"by the {'GURPS' if system == 'gurps' else system.replace('-', ' ').title()} rules"


templates = Environment(
    loader=PackageLoader("ledger.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {"figure": figure, "counted": counted, "rules_of": _rules_of}
templates.globals |= {"chart": chart_svg, "layouts": layouts, "hex_at": hex_at}


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: Sequence[T]
    number: int
    total: int
    # The parameter that turns it.
    name: str = "page_number"

    @classmethod
    def of(cls, rows: Sequence[T], number: int, name: str = "page_number") -> "Page[T]":
        number = within(1, number, cls(rows, 1, len(rows)).last)
        return cls(rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], number, len(rows), name)

    @property
    def last(self) -> int:
        return max(1, divide_up(self.total, PAGE_SIZE))


def page(context: RequestContext, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    campaign, asked = context.campaign, context.visit.request.query_params
    day, factions = campaign.day_of(context.at), campaign.faction_names(context.at)

    def paged(rows: Sequence[T], name: str) -> Page[T]:
        """For a view with several lists, each of which turns its own pages."""
        number = asked.get(name, "")[:9]
        return Page.of(rows, int(number) if number.isdecimal() else 1, name)

    frame = {
        "paged": paged,
        "context": context,
        "link": context.link,
        "here": context.here,
        "path": context.visit.request.url.path,
        "is_gm": context.viewer.is_gm,
        "campaign_name": campaign.name,
        "timeline": campaign.timeline,
        "timelines": campaign.timeline_names() if context.viewer.is_gm else [],
        "factions": factions,
        "colours": {name: PALETTE[n % len(PALETTE)] for n, name in enumerate(factions.values())},
        "day": day,
        "date": campaign.date_of(day),
        "head": context.head,
        "pulse": context.pulse,
        "milestones": context.visit.served.milestones(campaign, context.viewer),
        "news": context.visit.served.news.get(asked.get("done", ""))
        if context.viewer.is_gm
        else None,
    }
    return HTMLResponse(templates.get_template(f"{template}.html").render(frame | values), status)
