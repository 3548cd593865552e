"""A turn from its first order to its last roll: as it went, or as it would go."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile

from ledger.events.base import Event
from ledger.games.last_war.events.orders import TurnBegan, TurnEnded
from ledger.rules.clock import Advance
from ledger.rules.rulebook import play
from ledger.values.calendar import Date, Day
from ledger.values.dice import Roll
from ledger.values.errors import NotFound
from projections.narration import Happening, Narrator
from projections.world import World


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
    """The world is used up."""
    year, advance = world.year, Advance(to=str(Date(world.year + 1, 1, 1)))
    events = list(_of_the_turn(play(world, advance, seed)))
    narrator = Narrator(world.calendar, world.names)
    return story_of(year, (narrator.tell(None, event) for event in events), preview=True)


def resolved_year(world: World, first_day: Day, year: int | None) -> int:
    """By default, the last."""
    year = world.year - 1 if year is None else year
    if not world.calendar.date(first_day).year <= year < world.year:
        raise NotFound(
            f"The turn of {year} has not been resolved in this campaign. "
            "`turn preview` shows how this year's would go."
        )
    return year
