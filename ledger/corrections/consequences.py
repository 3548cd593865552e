"""What a correction changes, in plain words."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from ledger.corrections.changed_outcomes import Version
from ledger.events.payday import WagesMissed
from ledger.questions.comparing.differences import differences
from ledger.rules.command import Remarks
from ledger.rules.outcomes import gist_fields
from ledger.values.calendar import Day
from ledger.values.messages import listed, plural, say, template
from ledger.values.wording import counted, men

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
        month = new.world.calendar.month_title(day)
        total = sum((after or before).values())
        if len(after) > _UNITS_NAMED:
            units = counted(len(after), "unit", "units")
        else:
            units = listed(names[unit] for unit in after)
        desert = plural(
            total, "{men} deserts from {units}", "{men} desert from {units}", men(total), units
        )
        if not after:
            yield (
                day,
                say(
                    "{month}'s wages no longer fail for {faction}: {men} did not leave.",
                    *(month, names[faction], men(total)),
                ),
            )
        elif not before:
            yield (
                day,
                say(
                    "{month}'s wages now fail for {faction}: {desert}.",
                    *(month, names[faction], desert),
                ),
            )
        else:
            instead = sum(before.values())
            yield (
                day,
                say(
                    "{month}'s wages still fail for {faction}: {desert} ({instead:,} before).",
                    *(month, names[faction], desert, instead),
                ),
            )


def _only_in(version: Version, other: Version, lead: str) -> Sentences:
    matters = {event.matter() for event in other.alarms}
    for event in version.alarms:
        # An outcome is told as one, and a missed wage with its payday.
        is_told = gist_fields(type(event)) or isinstance(event, WagesMissed)
        if event.matter() not in matters and not is_told:
            date = version.world.calendar.text(event.day)
            yield event.day, say(lead, date, event.tell(version.world.names))


def consequences(old: Version, new: Version) -> Remarks:
    sentences = [
        *_paydays(old, new),
        *_only_in(old, new, template("No longer on {date}: {happening}")),
        *_only_in(new, old, template("Now on {date}: {happening}")),
    ]
    if old.world.day != new.world.day:
        clock = say(
            "The clock now stands at {date}, not {old_date}.", new.world.date, old.world.date
        )
        sentences.append((max(old.world.day, new.world.day), clock))
    return {
        "consequences": [text for _, text in sorted(sentences, key=lambda dated: dated[0])],
        "differences": asdict(differences(old.world, new.world)),
    }
