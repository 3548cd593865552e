"""Aids for a game of Empire on the table."""

from typing import Any

from fastapi import APIRouter, Response

from ledger.games.empire.views import Supposing
from ledger.values.wording import counted
from ledger.web.context import Form, Visiting, for_the_gm
from ledger.web.places import Place
from ledger.web.rendering import page
from ledger.web.writes import previewed

router = APIRouter(include_in_schema=False)

PLACES = {
    "empire corps": Place("Price a faction's corps for Empire", "/empire#corps"),
    "empire group": Place("Check a group move in Empire", "/empire#aids"),
    "empire modifiers": Place("List the modifiers of a test in Empire", "/empire#aids"),
}
_MOST_UNITS = 8


@router.get("/empire")
def aids(visit: Visiting, faction: str = "") -> Response:
    with visit.opened() as context:
        campaign = for_the_gm(context)
        corps = campaign.empire_corps(faction, context.at) if faction else None
        return page(context, "empire", corps=corps, rows=_MOST_UNITS)


def _units(form: Form) -> tuple[list[str], Supposing]:
    named = {row: name for row in range(_MOST_UNITS) if (name := form.get(f"unit-{row}"))}
    return list(named.values()), Supposing(
        column=[name for row, name in named.items() if f"column-{row}" in form],
        disordered=[name for row, name in named.items() if f"disordered-{row}" in form],
        places=[(name, place) for row, name in named.items() if (place := form.get(f"at-{row}"))],
    )


@router.post("/empire")
def check(visit: Visiting) -> Response:
    with visit.opened() as context:
        campaign, form = for_the_gm(context), visit.form
        (units, supposing), test = _units(form), form.get("test", "")
        found: dict[str, Any] = {"group": None, "sides": []}
        if test == "group":
            group = campaign.empire_group(units, on_road="road" in form, supposing=supposing)
            found |= {"group": group, "saves": counted(group.saves, "action")}
        else:
            countered, flank = "countered" in form, "flank" in form
            found["sides"] = campaign.empire_modifiers(
                test, units, countered=countered, flank=flank, supposing=supposing
            )
        return previewed(context, "empire_answer", **found)
