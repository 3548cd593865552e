"""What waits for the GM."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ledger.campaign.letters import Letters
from ledger.campaign.order_sheets import GivenOrders
from ledger.campaign.players import Players
from ledger.campaign.reports import Reports
from ledger.values.messages import listed, plural, say

_MOST_NAMED = 8


@dataclass(frozen=True, kw_only=True)
class Task:
    kind: Literal["publish", "sheets", "special", "letter", "payday"]
    text: str
    # Whom it is about.
    factions: tuple[str, ...] = ()
    # A special action's turn, or one that is resolved and not published.
    turn: int | None = None
    # A special action's place on its sheet, or a letter's number.
    number: int | None = None


class Agenda(Players, Letters, GivenOrders, Reports):
    def agenda(self) -> list[Task]:
        """What waits for the GM today, beginning with what is not yet published."""
        unpublished = self.unpublished()
        # Nobody can write a sheet for a turn that they have not been shown.
        is_open = not (unpublished and unpublished.turn is not None)
        return [
            *([unpublished] if unpublished else ()),
            *(self._sheets_awaited() if is_open else ()),
            *self._answers_awaited(),
            *self._failing_paydays(),
        ]

    def unpublished(self) -> Task | None:
        """The task of publishing, if anyone has a link that shows less than the timeline in use."""
        players, world = self.players(), self._engine.world(None)
        if not (players.links and players.published):
            return None
        if players.timeline != self.timeline:
            text = say(
                "Players see {published} as of {date}, and nothing of {timeline}.",
                *(players.timeline, players.published, self.timeline),
            )
            return Task(kind="publish", text=text)
        if world.calendar.date(world.calendar.parse(players.published)).year < world.year:
            text = say(
                "The turn of {year} is not published. Players still see {date}.",
                *(world.year - 1, players.published),
            )
            return Task(kind="publish", text=text, turn=world.year - 1)
        text = say("Your latest changes are not published. Players see {date}.", players.published)
        return Task(kind="publish", text=text) if players.behind else None

    def _sheets_awaited(self) -> Iterator[Task]:
        """A campaign with no map is not played by sheets, until one is handed in."""
        world = self._engine.world(None)
        if not (world.regions or any(game.has_orders(world) for game in self._engine.games)):
            return
        if not (missing := self.missing_sheets()):
            return
        if len(missing) > _MOST_NAMED:
            text = say("{count:,} sheets for {year} are missing.", len(missing), world.year)
        else:
            text = plural(
                len(missing),
                "The sheet of {factions} for {year} is missing.",
                "The sheets of {factions} for {year} are missing.",
                *(listed(missing), world.year),
            )
        yield Task(kind="sheets", text=text, factions=tuple(missing))

    def _answers_awaited(self) -> Iterator[Task]:
        for it in self.unanswered_specials():
            text = say("A special action of {faction} has no answer: “{text}”", it.faction, it.text)
            yield Task(
                kind="special", text=text, factions=(it.faction,), turn=it.turn, number=it.number
            )
        for letter in self.letters():
            if letter.unanswered:
                text = say("A letter from {faction} has no answer.", letter.from_)
                yield Task(kind="letter", text=text, factions=(letter.from_,), number=letter.number)

    def _failing_paydays(self) -> Iterator[Task]:
        names = self._engine.world(None).names
        for faction, text in self.shortfall_warnings().items():
            yield Task(kind="payday", text=text, factions=(names[faction],))
