"""A player's sheet, for their bots."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import ConfigDict

from ledger.campaign.player_sheets import PlayerDesk
from ledger.rules.sheet_readings import SheetCheck
from ledger.values.model import WHOLE_TEXT, Model
from ledger.web.api import api
from ledger.web.context import Visiting, seat_of

router = APIRouter(prefix=api.prefix, dependencies=api.dependencies, responses=api.responses)


class Sheet(Model):
    """With `turn`, it is refused unless that is the turn that is open."""

    model_config = WHOLE_TEXT | ConfigDict(defer_build=False)

    text: str
    dry_run: bool = False
    turn: int | None = None


@dataclass(frozen=True, kw_only=True)
class Sent(SheetCheck):
    dry_run: bool


@router.get("/orders")
def desk(visit: Visiting) -> PlayerDesk:
    """With a player's token: the turn that is open, its deadline, and where their sheet stands."""
    with visit.opened() as context:
        return context.campaign.player_desk(seat_of(context))


@router.post("/orders")
def send(visit: Visiting, sheet: Sheet) -> Sent:
    """With a player's token: send a sheet, in place of any earlier one, or only check it."""
    with visit.opened(writes=not sheet.dry_run) as context:
        campaign, seat = context.campaign, seat_of(context)
        check = campaign.check_sheet(seat, sheet.text).check
        if not sheet.dry_run:
            campaign.keep_sheet(seat, sheet.text, "sent", sheet.turn)
        return Sent(**vars(check), dry_run=sheet.dry_run)
