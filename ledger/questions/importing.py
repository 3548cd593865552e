"""What an import did, in sentences."""

from collections import Counter
from collections.abc import Iterator

from ledger.engine.receipts import Receipt
from ledger.files.forms import BadRow
from ledger.values.messages import listed, plural_forms, say
from ledger.values.wording import a_few, counted, men

_NAMES_SHOWN = 20
_ROWS = {
    "units": plural_forms("unit", "units"),
    "characters": plural_forms("character", "characters"),
    "battles": plural_forms("battle", "battles"),
}
_FOUNDINGS = {
    "HouseRuleSet": plural_forms("house rule", "house rules"),
    "FactionAdded": plural_forms("faction", "factions"),
    "RegionAdded": plural_forms("region", "regions"),
    "RouteOpened": plural_forms("sea route", "sea routes"),
    "CharacterAdded": plural_forms("character", "characters"),
    "UnitRaised": plural_forms("unit", "units"),
    "ArmyFormed": plural_forms("army", "armies"),
}
_LISTS = {
    "ignored_columns": say("Columns ignored"),
    "ignored_sheets": say("Worksheets ignored"),
    "unused_values": say("No cell has what {--value} names"),
    "left_alone": say("Already in the campaign, and left alone"),
    "of_another_faction": say(
        "Of another faction in the campaign, so rename any that is a new one"
    ),
    "told_apart": say("Named with their faction, since another uses the same name"),
    "same_name": say("Taken as separate battles, since other rows lie between their rows"),
    "updated": say("Changed by ruling"),
    "new_factions": say("New factions, with empty treasuries"),
}


def import_notes(receipt: Receipt) -> Iterator[tuple[str, bool]]:
    """What was not simply taken, each with whether it is alarming."""
    remarks = receipt.remarks
    for row in remarks.get("bad_rows", ()):
        yield say("Skipped {badrow}", BadRow(**row)), True
    for assumption in remarks.get("assumed", ()):
        yield say("Assumed {assumption}", assumption), False
    for line in remarks.get("total_rows", ()):
        yield say("Line {line} holds totals, and was passed over.", line), False
    for key, label in _LISTS.items():
        if names := remarks.get(key):
            yield say("{label}: {names}.", label, a_few(names, _NAMES_SHOWN)), False


def imported(receipt: Receipt) -> str:
    """What came in, as in "3 units with 900 men"."""
    remarks = receipt.remarks
    if "imported" not in remarks:
        types = Counter(happening.type for happening in receipt.events)
        return listed(
            counted(types[kind], *nouns) for kind, nouns in _FOUNDINGS.items() if types[kind]
        )
    things = counted(remarks["imported"], *_ROWS[remarks["kind"]])
    if "men" in remarks:
        things = say("{things} with {men}", things, men(remarks["men"]))
    if remarks.get("wounded"):
        things = say("{things} and {wounded:,} wounded", things, remarks["wounded"])
    skipped = counted(len(remarks["bad_rows"]), "bad row", "bad rows")
    return say("{things}, and skipped {rows}", things, skipped) if remarks["bad_rows"] else things
