"""Composing a report: a story with tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, groupby

from ledger.engine.engine import Engine
from ledger.reports.outlooks import Outlook, outlook_of
from ledger.reports.spans import Span
from ledger.reports.story_notes import AFTER_BATTLES, BEFORE_BATTLES, Notes, notes_on
from ledger.reports.story_parts import Chart, Section, Story, Table
from ledger.values.fixed import divide_up, shown
from ledger.values.wording import a_few, counted, listed, men
from projections.visibility import Viewer

_MOST_SENTENCES = 200
_PARAGRAPH = 5
_MOST_BARS = 20


def _paragraphs(sentences: list[tuple[str, str]], span: Span) -> Iterator[str]:
    for date, of_a_day in groupby(sentences[:_MOST_SENTENCES], lambda dated: dated[0]):
        texts = [text for _, text in of_a_day]
        when = "At the year's end: " if date == span.year_end else f"On {date}: "
        # Of even lengths, so that no sentence is left to stand alone.
        size = divide_up(len(texts), divide_up(len(texts), _PARAGRAPH))
        for first in range(0, len(texts), size):
            yield when * (not first) + " ".join(texts[first : first + size])
    if (more := len(sentences) - _MOST_SENTENCES) > 0:
        yield f"A report on a shorter span would tell {more:,} more."


def _battles(notes: Notes) -> Iterator[Section]:
    for battle, section in notes.battles.items():
        tolls = [f"{side} lost {men(count)}" for side, count in notes.tolls[battle].items()]
        account = [*section.paragraphs, f"{listed(tolls)}."] if tolls else section.paragraphs
        if beaten := notes.beaten[battle]:
            account = [*account, "After the fighting:", *beaten]
        yield replace(section, paragraphs=[" ".join(account)])


def _in_camp(notes: Notes) -> Iterator[str]:
    if notes.raised:
        yield f"New on the rolls: {a_few(notes.raised)}."
    if notes.deserters:
        worst = [f"{count:,} from {unit}" for unit, count in notes.deserters.most_common()]
        yield f"Pay failed, and {men(notes.deserters.total())} deserted: {a_few(worst)}."
    if notes.gains:
        gains = [f"{unit} {shown(gain)} {what}" for (unit, what), gain in notes.gains.items()]
        yield f"Training gave {a_few(gains)}."


def _treasury(notes: Notes, now: Outlook) -> Iterator[Section]:
    if not now.factions:
        return
    opening = {f.id: f.treasury - notes.money[f.id].total() for f in now.factions}
    headings = list(dict.fromkeys(each for f in now.factions for each in notes.money[f.id]))
    rows: list[Sequence[object]] = [
        (f.name, opening[f.id], *(notes.money[f.id][each] for each in headings), f.treasury)
        for f in now.factions
    ]
    warnings = [f.shortfall for f in now.factions if f.shortfall]
    series = {
        f.name: [opening[f.id] + day[f.id] for day in (Counter[int](), *notes.flow.values())]
        for f in now.factions
    }
    yield Section(
        "The treasury" if len(rows) == 1 else "The treasuries",
        warnings or ["The next payday can be met."],
        table=Table(("Faction", "Before", *map(str.capitalize, headings), "After"), rows),
        chart=Chart("Treasury", ["before", *notes.flow], series) if notes.flow else None,
    )


def _without(idle: dict[str, bool], table: Table) -> Table:
    """A column that says nothing only makes the table wrap on a phone."""
    kept = [not idle.get(heading) for heading in table.headings]
    rows: list[Sequence[object]] = [tuple(compress(row, kept)) for row in table.rows]
    return Table(tuple(compress(table.headings, kept)), rows)


def _forces(now: Outlook, before: dict[int, int]) -> Iterator[Section]:
    if roll := [unit for unit in now.units if unit.state == "active" or before.get(unit.id)]:
        rows: list[Sequence[object]] = [
            (
                u.name,
                u.faction,
                u.army,
                u.men,
                u.men - before.get(u.id, 0),
                u.wounded,
                u.skill,
                u.morale,
                u.condition,
            )
            for u in roll
        ]
        headings = (
            "Unit",
            "Faction",
            "Army",
            "Men",
            "Change",
            "Wounded",
            "Skill",
            "Morale",
            "Condition",
        )
        fit, wounded = sum(u.men for u in roll), sum(u.wounded for u in roll)
        hurt = f" and {wounded:,} wounded" if wounded else ""
        idle = {"Faction": len(now.factions) == 1, "Army": not any(u.army for u in roll)}
        largest = sorted(roll, key=lambda unit: -unit.men)[:_MOST_BARS]
        series = {"Before": [before.get(u.id, 0) for u in largest], "Now": [u.men for u in largest]}
        yield Section(
            "The units",
            [f"{counted(len(roll), 'unit')}, with {men(fit)} fit{hurt}."],
            table=_without(idle, Table(headings, rows)),
            chart=Chart("Fit men", [unit.name for unit in largest], series, bars=True),
        )
    if now.met:
        rows = [(u.name, u.faction, u.type, u.men, u.region, u.seen_on) for u in now.met]
        table = Table(("Unit", "Faction", "Type", "Men", "Where", "Seen"), rows)
        yield Section("Forces met", ["As they stood when last seen."], table=table)


def _map(now: Outlook) -> Iterator[Section]:
    held = {name: [r.name for r in now.regions if r.owner == name] for name in now.all_factions}
    if any(held.values()):
        besieged = [f"{r.besieged_by} is besieging {r.name}." for r in now.regions if r.besieged_by]
        realms = [
            f"{name} holds {counted(len(regions), 'region')}: {a_few(regions, 12)}."
            for name, regions in held.items()
            if regions
        ]
        sizes = {"Regions": list(map(len, held.values()))}
        chart = Chart("Regions held", list(held), sizes, bars=True)
        yield Section("The map", [*realms, *besieged], chart=chart)


def _lead(notes: Notes, now: Outlook) -> str:
    headlines = {
        f"{counted(len(notes.battles), 'battle was', 'battles were')} fought": notes.battles,
        **{counted(count, *words): count for words, count in notes.headlines.items()},
        f"{men(notes.deserters.total())} deserted": notes.deserters,
    }
    news = [headline for headline, happened in headlines.items() if happened]
    summary = f"{listed(news)}." if news else "No battle was fought, and no city fell."
    return f"For {now.viewer}, as things stood on {now.date}. {summary}"


def story_of(engine: Engine, span: Span, viewer: Viewer) -> Story:
    before: dict[int, int] = {}
    if span.after:
        then = engine.worlds.at(span.after)
        before = {unit.id: unit.men for unit in outlook_of(then, viewer).units}
    notes, now = notes_on(engine, span, viewer), outlook_of(engine.worlds.at(span.end), viewer)

    def chapter(title: str) -> Section:
        summary = list(_in_camp(notes)) if title == "In camp" else []
        return Section(title, [*summary, *_paragraphs(notes.chapters[title], span)])

    later = [*AFTER_BATTLES, *sorted(notes.chapters.keys() - {*BEFORE_BATTLES, *AFTER_BATTLES})]
    told = [*map(chapter, BEFORE_BATTLES), *_battles(notes), *map(chapter, later)]
    sections = [section for section in told if section.paragraphs]
    sections += (*_treasury(notes, now), *_forces(now, before | notes.first_muster), *_map(now))
    return Story(f"{now.name}: {span.title}", _lead(notes, now), sections)
