"""Handing in the sheets of many players at once."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field

from ledger.games.last_war.orders.commands import SubmitOrders, check_sheet, missing_sheets
from ledger.plugin.commands import Binding, Remarks
from ledger.plugin.sheets import FaultySheet
from ledger.plugin.values import Refused
from ledger.plugin.words import counted, listed, say
from ledger.plugin.world import World


@dataclass(kw_only=True)
class HandedSheet:
    file: str
    faction: str | None = None
    taken: bool = False
    faults: list[str] = field(default_factory=list)


class NoSheetTaken(Refused):
    def __init__(self, sheets: Sequence[HandedSheet]) -> None:
        super().__init__(
            say("Of {sheets}, none could be taken.", counted(len(sheets), "sheet", "sheets")),
            say("Mend them, or take their good lines with {--partial}."),
        )
        self._sheets = sheets

    def details(self) -> list[str]:
        return [
            say("{file}: {fault}", sheet.file, fault)
            for sheet in self._sheets
            for fault in sheet.faults
        ]


def _judge(
    world: World, file: str, text: str | Refused, faction: int | str | None, partial: bool
) -> HandedSheet:
    sheet = HandedSheet(file=file)
    try:
        if isinstance(text, Refused):
            raise text
        default = None if faction is None else world.factions.find(faction)
        checked = check_sheet(text, Binding(world, world.last_id), faction=default)
        sheet.faction = checked.draft.faction.name if checked.draft.faction else None
        sheet.faults = list(map(str, checked.taken(world, partial)[1]))
        sheet.taken = True
    except FaultySheet as refusal:
        sheet.faults = list(map(str, refusal.faults))
    except Refused as refusal:
        sheet.faults = [str(refusal)]
    return sheet


def hand_in(
    texts: Mapping[str, str | Refused],
    world: Callable[[], World],
    submit: Callable[[SubmitOrders], Sequence[str]],
    faction: int | str | None,
    partial: bool,
) -> Remarks:
    """`texts` is by file, with a refusal for one that cannot be read. `submit` gives warnings."""
    if faction is not None:
        world().factions.find(faction)
    sheets = [_judge(world(), file, text, faction, partial) for file, text in texts.items()]
    by_faction = defaultdict(list)
    for sheet in (sheet for sheet in sheets if sheet.taken):
        by_faction[sheet.faction].append(sheet)
    # Nothing says which of two is the player's last word.
    for name, twins in by_faction.items():
        for sheet in twins if len(twins) > 1 else ():
            files = listed(twin.file for twin in twins)
            sheet.taken, sheet.faults = (
                False,
                [say("{files} are each for {name}. Give only one.", files, name)],
            )
    if not any(sheet.taken for sheet in sheets):
        raise NoSheetTaken(sheets)
    warnings = []
    for sheet in (sheet for sheet in sheets if sheet.taken):
        text, whose = str(texts[sheet.file]), sheet.faction or 0
        command = SubmitOrders(sheet=text, faction=whose if faction else 0, partial=partial or None)
        warnings += [say("{file}: {warning}", sheet.file, warning) for warning in submit(command)]
    return {
        "sheets": list(map(asdict, sheets)),
        "missing": missing_sheets(world()),
        "warnings": warnings,
    }
