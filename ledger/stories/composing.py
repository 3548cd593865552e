"""Composing a report: a story with tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median_high

from ledger.engine.engine import Engine
from ledger.questions.outlooks import Outlook, men_known, outlook_of
from ledger.rules.reporting import Part
from ledger.stories import tables as story_tables
from ledger.stories.camp import IN_CAMP
from ledger.stories.notes import Notes, notes_on
from ledger.stories.parts import Section, Story
from ledger.stories.spans import Span
from ledger.values.fixed import divide_up
from ledger.values.messages import joined, listed, plural, say
from ledger.values.wording import counted
from projections.snapshots import copy_of
from projections.visibility import Viewer

_MOST_SENTENCES = 200
_PARAGRAPH = 5
# For what happened in no one place, after those that games list. Any other chapter comes last.
_CHAPTERS = (say("On the march"), say("The beaten"), IN_CAMP, say("Rulings"))

Dated = list[tuple[str, str]]


def _paragraphs(sentences: Dated, span: Span, usual: str | None) -> Iterator[str]:
    """Sentences that are all of the `usual` date go without it."""
    dated = any(date != usual for date, _ in sentences)
    for date, of_a_day in groupby(sentences[:_MOST_SENTENCES], lambda dated: dated[0]):
        texts = [text for _, text in of_a_day]
        when = say("At the year's end:") if date == span.year_end else say("On {date}:", date)
        # Of even lengths, so that no sentence is left to stand alone.
        size = divide_up(len(texts), divide_up(len(texts), _PARAGRAPH))
        for first in range(0, len(texts), size):
            yield joined([when if dated and not first else "", *texts[first : first + size]])
    if (more := len(sentences) - _MOST_SENTENCES) > 0:
        yield say("A report on a shorter span would tell {more:,} more.", more)


def _happenings(notes: Notes, span: Span) -> Iterator[Section]:
    """Place by place, each with its battles after it."""
    world = notes.world
    places: defaultdict[int, Dated] = defaultdict(list)
    chapters: defaultdict[str, Dated] = defaultdict(list)
    moments: defaultdict[int | None, list[int]] = defaultdict(list)
    for nth, (day, each) in enumerate(notes.sentences):
        if each.text:
            moments[each.region].append(nth)
            under = places[each.region] if each.region else chapters[each.chapter]
            under.append((world.calendar.text(day), each.text))
    all_today = all(day == world.day for day, _ in notes.sentences)
    usual = span.year_end or (world.date if all_today else None)

    def chapter(title: str) -> Section:
        summary = notes.camp.paragraphs(world.names) if title == IN_CAMP else ()
        return Section(title, [*summary, *_paragraphs(chapters[title], span, usual)])

    battles: defaultdict[int | None, list[Section]] = defaultdict(list)
    for battle in notes.battles.fought.values():
        if battle.known or battle.region is None:
            battles[battle.region].append(battle.section(notes.reporters))
    opening = [title for game in world.games for title in game.opening_chapters]
    later = [*(title for game in world.games for title in game.chapters), *_CHAPTERS]
    yield from map(chapter, opening)
    # By the middle of its news, which one small thing at a turn's start or end does not shift.
    for region in sorted(places, key=lambda place: median_high(moments[place])):
        yield Section(
            say("In {region}", world.names[region]), list(_paragraphs(places[region], span, usual))
        )
        yield from battles[region]
    yield from battles[None]
    others = sorted(chapters.keys() - {*opening, *later})
    yield from map(chapter, dict.fromkeys([*later, *others]))


def _of_games(parts: Sequence[Part], *, closing: bool) -> list[Section]:
    chosen = (part for part in parts if part.closing == closing)
    return [Section(part.title, list(part.paragraphs), verbatim=part.verbatim) for part in chosen]


def _lead(notes: Notes, now: Outlook, span: Span) -> str:
    battles, deserters = len(notes.battles.fought), notes.camp.deserters.total()
    headlines = [
        (
            plural(
                battles, "{count:,} battle was fought", "{count:,} battles were fought", battles
            ),
            battles,
        ),
        *((counted(count, *words), count) for words, count in notes.headlines.items()),
        (
            plural(deserters, "{count:,} man deserted", "{count:,} men deserted", deserters),
            deserters,
        ),
    ]
    news = [headline for headline, happened in headlines if happened]
    opening = say("For {viewer}, as things stood on {date}.", now.viewer, now.date)
    if span.year_end not in (None, now.date):
        unresolved = say("This turn is not yet resolved: that comes on {year_end}.", span.year_end)
        return joined([opening, unresolved, say("So far, {news}.", listed(news)) if news else ""])
    quiet = say("No battle was fought, and no city fell.")
    return joined([opening, say("{news}.", listed(news)) if news else quiet])


def story_of(engine: Engine, span: Span, viewer: Viewer) -> Story:
    # Every reader's report begins from the same world.
    worlds = engine.worlds
    world = copy_of(worlds.pin(span.after)) if span.after else worlds.beginning().world
    before: dict[int, int] = {}
    if span.after and (viewer.is_gm or viewer.faction):
        before = men_known(world, viewer)
    notes = notes_on(engine, span, viewer, world)
    now = outlook_of(world, viewer)
    parts = [part for reporter in notes.reporters for part in reporter.parts(world)]
    sections = [
        *notes.narration.sections(engine, world),
        *_of_games(parts, closing=False),
        *(section for section in _happenings(notes, span) if section.paragraphs),
        *notes.books.sections(world),
        *story_tables.factions(now),
        *story_tables.characters(world, viewer),
        *story_tables.armies(now),
        *story_tables.units(now, before | notes.camp.first_muster),
        *story_tables.regions(world, viewer, now),
        *story_tables.forces_met(now, before),
        *story_tables.other_regions(world, viewer, now),
        *story_tables.the_map(now),
        *_of_games(parts, closing=True),
    ]
    return Story(
        say("{now}: {title}", now.name, span.title), _lead(notes, now, span), sections, now.viewer
    )
