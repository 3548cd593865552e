"""What an import did, in sentences."""

from collections import Counter
from collections.abc import Iterator

from ledger.engine.receipts import Receipt
from ledger.files.forms import BadRow
from ledger.values.wording import a_few, counted, listed, men

_NAMES_SHOWN = 20
_FOUNDINGS = {
    "HouseRuleSet": ("house rule", "house rules"),
    "FactionAdded": ("faction", "factions"),
    "RegionAdded": ("region", "regions"),
    "RouteOpened": ("sea route", "sea routes"),
    "CharacterAdded": ("character", "characters"),
    "UnitRaised": ("unit", "units"),
    "ArmyFormed": ("army", "armies"),
}
_LISTS = {
    "ignored_columns": "Columns ignored",
    "ignored_sheets": "Worksheets ignored",
    "unused_values": "No cell has what --value names",
    "left_alone": "Already in the campaign, and left alone",
    "of_another_faction": "Of another faction in the campaign, so rename any that is a new one",
    "told_apart": "Named with their faction, since another uses the same name",
    "same_name": "Taken as separate battles, since other rows lie between their rows",
    "updated": "Changed by ruling",
    "new_factions": "New factions, with empty treasuries",
}


def import_notes(receipt: Receipt) -> Iterator[tuple[str, bool]]:
    """What was not simply taken, each with whether it is alarming."""
    remarks = receipt.remarks
    for row in remarks.get("bad_rows", ()):
        yield f"Skipped {BadRow(**row)}", True
    for assumption in remarks.get("assumed", ()):
        yield f"Assumed {assumption}", False
    for line in remarks.get("total_rows", ()):
        yield f"Line {line} holds totals, and was passed over.", False
    for key, label in _LISTS.items():
        if names := remarks.get(key):
            yield f"{label}: {a_few(names, _NAMES_SHOWN)}.", False


def imported(receipt: Receipt) -> str:
    """What came in, as in "3 units with 900 men"."""
    remarks = receipt.remarks
    if "imported" not in remarks:
        types = Counter(happening.type for happening in receipt.events)
        return listed(
            counted(types[kind], *nouns) for kind, nouns in _FOUNDINGS.items() if types[kind]
        )
    things = counted(remarks["imported"], remarks["kind"].removesuffix("s"))
    size = f" with {men(remarks['men'])}" if "men" in remarks else ""
    size += f" and {remarks['wounded']:,} wounded" if remarks.get("wounded") else ""
    skipped = f", and skipped {counted(len(remarks['bad_rows']), 'bad row')}"
    return f"{things}{size}{skipped if remarks['bad_rows'] else ''}"
