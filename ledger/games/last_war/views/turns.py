"""A turn from its first order to its last roll: as it went, or as it would go."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile

from ledger.games.last_war.events.orders import TurnBegan, TurnEnded
from ledger.plugin.events import Event
from ledger.plugin.orders import Trial
from ledger.plugin.reports import Happening, Narrator
from ledger.plugin.values import Date, Day, NotFound, Roll
from ledger.plugin.words import say
from ledger.plugin.world import World


@dataclass(frozen=True, kw_only=True)
class TurnStory:
    turn: int
    preview: bool
    events: list[Happening]
    rolls: list[Roll]


def story_of(turn: int, happenings: Iterable[Happening], *, preview: bool) -> TurnStory:
    events = list(happenings)
    rolls = {roll.key: roll for each in events for roll in each.data.dice()}
    return TurnStory(turn=turn, preview=preview, events=events, rolls=list(rolls.values()))


def _of_the_turn(events: Iterable[Event]) -> Iterator[Event]:
    for event in dropwhile(lambda event: not isinstance(event, TurnBegan), events):
        if isinstance(event, TurnEnded):
            return
        if not isinstance(event, TurnBegan):
            yield event


def preview(world: World, seed: str) -> TurnStory:
    year, trial = world.year, Trial(world)
    events = list(_of_the_turn(trial.advance(Date(year + 1, 1, 1), seed)))
    narrator = Narrator(world.calendar, trial.world.names)
    return story_of(year, (narrator.tell(None, event) for event in events), preview=True)


def resolved_year(world: World, first_day: Day, year: int | None) -> int:
    """By default, the last."""
    year = world.year - 1 if year is None else year
    if not world.calendar.date(first_day).year <= year < world.year:
        raise NotFound(
            say("The turn of {year} has not been resolved in this campaign.", year),
            say("{`turn preview`} shows how this year's would go."),
        )
    return year
