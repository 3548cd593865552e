"""What a correction changes, in plain words."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from ledger.engine.engine import Engine
from ledger.engine.redeciding import Version
from ledger.events.payday import WagesMissed
from ledger.reports.changed_outcomes import changed_outcomes
from ledger.reports.differences import differences
from ledger.rules.command import Remarks
from ledger.values.calendar import Day
from ledger.values.wording import counted, listed, men

_UNITS_NAMED = 5

# Deserters by unit, for each day and faction.
Desertions = dict[tuple[Day, int], dict[int, int]]
Sentences = Iterator[tuple[Day, str]]


def _desertions(version: Version) -> Desertions:
    found: Desertions = defaultdict(dict)
    for event in version.alarms:
        if isinstance(event, WagesMissed):
            found[event.day, event.faction][event.unit] = event.deserters
    return found


def _paydays(old: Version, new: Version) -> Sentences:
    was, now = _desertions(old), _desertions(new)
    names = old.world.names | new.world.names
    for day, faction in {**was, **now}:
        before, after = was[day, faction], now[day, faction]
        if before == after:
            continue
        wages = f"{new.world.calendar.month_title(day)}'s wages"
        total = sum((after or before).values())
        if len(after) > _UNITS_NAMED:
            units = counted(len(after), "unit")
        else:
            units = listed(names[unit] for unit in after)
        desert = f"{men(total)} {'deserts' if total == 1 else 'desert'} from {units}"
        if not after:
            yield day, f"{wages} no longer fail for {names[faction]}: {men(total)} did not leave."
        elif not before:
            yield day, f"{wages} now fail for {names[faction]}: {desert}."
        else:
            instead = f"{sum(before.values()):,} before"
            yield day, f"{wages} still fail for {names[faction]}: {desert} ({instead})."


def _only_in(version: Version, other: Version, lead: str) -> Sentences:
    matters = {event.matter() for event in other.alarms}
    for event in version.alarms:
        if event.matter() not in matters and not isinstance(event, WagesMissed):
            date = version.world.calendar.text(event.day)
            yield event.day, f"{lead} on {date}: {event.tell(version.world.names)}"


def consequences(engine: Engine, old: Version, new: Version) -> Remarks:
    sentences = [
        *_paydays(old, new),
        *_only_in(old, new, "No longer"),
        *_only_in(new, old, "Now"),
    ]
    if old.world.day != new.world.day:
        clock = f"The clock now stands at {new.world.date}, not {old.world.date}."
        sentences.append((max(old.world.day, new.world.day), clock))
    return {
        "changed_outcomes": list(map(asdict, changed_outcomes(engine, old, new))),
        "consequences": [text for _, text in sorted(sentences, key=lambda dated: dated[0])],
        "differences": asdict(differences(old.world, new.world)),
    }
