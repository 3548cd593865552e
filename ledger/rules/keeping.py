"""Playing a command so that the books are worked out again, and the war goes as it was told."""

from collections import ChainMap, Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile

from ledger.events.base import Event
from ledger.events.battles import BattleBegan, BattleDetail, BattleRecorded
from ledger.events.campaign import ClockAdvanced, OutcomesKept
from ledger.rules import outcomes
from ledger.rules.clock import Advance, Hook
from ledger.rules.command import Command, Events
from ledger.rules.game import Game
from ledger.rules.outcomes import Fit, is_outcome
from ledger.rules.refits import fitted
from ledger.rules.renumbering import with_ids_swapped
from ledger.rules.rulebook import play_out
from ledger.values.calendar import Day
from ledger.values.dice import Dice, RollDoesNotFit
from ledger.values.errors import Refused
from projections.fold import apply
from projections.world import FIRST_RULE_ID, World


class Telling:
    """The events of one entry as they were told, to be gone through once, in order."""

    def __init__(
        self, entry: int, was: World, events: Iterable[Event], ids: Mapping[int, int]
    ) -> None:
        """`was` is the world before them, and its own. `ids` has those that are others now."""
        self.entry, self.events = entry, deque(events)
        self._was, self._ids = was, dict(ids)
        self._turn_ends: type[Event] | None = None

    def pass_over(self, through: Day) -> None:
        while self.events and self.events[0].day <= through:
            apply(self._was, self.events.popleft())

    def retell(
        self,
        now: World,
        *,
        until: Callable[[Event], bool] = lambda event: False,
        whole: bool = False,
        done: Counter[object] | None = None,
    ) -> Events:
        """The next outcomes, or with `whole` all events, less those that are `done` already.

        Without `until` it is a command of one day, which may not be the day that it was.
        """
        touched: set[int] = set()
        day = now.day
        while self.events and not until(told := self.events[0]):
            self._turn_ends = outcomes.TURNS.get(type(told), self._turn_ends)
            reckoned = isinstance(told, (OutcomesKept, *outcomes.RECKONED))
            if not reckoned and (whole or self._turn_ends or is_outcome(told)):
                day = told.day if done is None else day
                event = self._as_now(told, now, day)
                if done and done[event.matter()]:
                    done[event.matter()] -= 1
                else:
                    yield from self._fitted(event, Fit(now, self._was, told, self.entry), whole)
                    touched.update(event.subjects() if outcomes.gist_fields(type(told)) else ())
            if type(told) is self._turn_ends:
                self._turn_ends = None
            apply(self._was, self.events.popleft())
        if touched:
            yield OutcomesKept(day=now.day, source=self.entry, touched=tuple(sorted(touched)))

    def _as_now(self, told: Event, now: World, day: Day) -> Event:
        for made in told.subjects():
            # A turn that was decided again may have used up more of the rules' ids than it had.
            if FIRST_RULE_ID <= made < now.next_rule_id and made not in self._was.names:
                self._ids[made] = now.next_rule_id
        event = with_ids_swapped(told, lambda id: self._ids.get(id, id)) if self._ids else told
        return event if event.day == day else event.model_copy(update={"day": day})

    def _missing(self, told: Event, now: World) -> list[int]:
        """The things that it is about, which were there then and are not now."""
        named = _Asked()
        told.tell(ChainMap(named, self._was.names))
        things = [each for each in (*told.subjects(), *named.ids) if each in self._was.names]
        return [each for each in things if self._ids.get(each, each) not in now.names]

    def _fitted(self, event: Event, fit: Fit, strictly: bool) -> Events:
        now, missing = fit.now, self._missing(fit.told, fit.now)
        if strictly and missing:
            raise Refused(f'There is no "{self._was.names[missing[0]]}" at this point.')
        if isinstance(event, BattleDetail | BattleRecorded):
            was_open = fit.told.battle in self._was.open_battles
            if was_open and event.battle not in now.open_battles:
                raise Refused(f"{self._was.names[fit.told.battle]} is not open at this point.")
        if missing and not isinstance(event, BattleBegan):
            if not isinstance(event, BattleDetail):
                yield from fit.cut(next((s for s in event.subjects() if s in now.names), None))
            if not isinstance(event, BattleRecorded):
                return
            there = tuple(each for each in event.factions if each in now.names)
            winner = event.winner if event.winner in there else None
            event = event.model_copy(update={"factions": there, "winner": winner})
        yield from fitted(event, fit)


class _Asked(dict[int, str]):
    """Notes whose names a sentence asks for, and has an empty one for each."""

    def __init__(self) -> None:
        self.ids: list[int] = []

    def __missing__(self, id: int) -> str:
        self.ids.append(id)
        return ""


def _books_of(hook: Hook, world: World, day: Day, dice: Dice) -> Events:
    """From a hook's first outcome on, the rest follows from that outcome."""
    try:
        yield from takewhile(lambda event: not is_outcome(event), hook(world, day, dice))
    except RollDoesNotFit:
        return


class _Bookkeeper(Game):
    """A game that has no say in the war on the days that were told."""

    def __init__(self, game: Game, is_told: Callable[[Day], bool]) -> None:
        self._game, self._is_told = game, is_told

    def _run(self, hook: Hook, world: World, day: Day, dice: Dice) -> Events:
        return _books_of(hook, world, day, dice) if self._is_told(day) else hook(world, day, dice)

    def each_day(self, world: World, day: Day, dice: Dice) -> Events:
        return self._run(self._game.each_day, world, day, dice)

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        return self._run(self._game.each_month, world, day, dice)

    def each_year(self, world: World, day: Day, dice: Dice) -> Events:
        return self._run(self._game.each_year, world, day, dice)

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        books = outcomes.BOOKKEEPING.get(self._game.name) if self._is_told(day) else None
        return self._run(books or self._game.after_change, world, day, dice)


class _Herald(Game):
    """Tells each day's outcomes again, at the place in the day where they came."""

    def __init__(self, tellings: Sequence[tuple[range, Telling]]) -> None:
        self._tellings = tellings
        for days, telling in tellings:
            telling.pass_over(days.start - 1)

    def is_told(self, day: Day) -> bool:
        return any(day in days for days, _ in self._tellings)

    def through(self, world: World, day: Day, *, turns: bool = True) -> Events:
        for days, telling in self._tellings:

            def later(event: Event, last: Day = min(day, days[-1])) -> bool:  # noqa: B008
                return event.day > last or (not turns and type(event) in outcomes.TURNS)

            yield from telling.retell(world, until=later)

    def each_day(self, world: World, day: Day, dice: Dice) -> Events:
        return self.through(world, day - 1)

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        return self.through(world, day, turns=False)

    def each_year(self, world: World, day: Day, dice: Dice) -> Events:
        return self.through(world, day)


def advance_as_told(
    world: World, command: Advance, seed: str, tellings: Sequence[tuple[range, Telling]]
) -> Events:
    """Each telling comes with the days that it is for. On any other day the rules decide."""
    herald = _Herald(tellings)
    games = [herald, *(_Bookkeeper(game, herald.is_told) for game in world.games)]

    def decide(world: World, dice: Dice) -> Events:
        for event in command.passing(world, dice, games):
            if isinstance(event, ClockAdvanced):
                yield from herald.through(world, event.day)
            yield event

    return play_out(world, decide, games, seed)


def play_as_told(world: World, command: Command, seed: str, telling: Telling) -> Events:
    """A battle or a sheet is told again whole. The rest is decided, and keeps what it led to."""
    first = telling.events[0] if telling.events else None

    def decide(world: World, dice: Dice) -> Events:
        done: Counter[object] = Counter()
        is_battle = command.plays_a_battle or isinstance(first, BattleRecorded)
        whole = is_battle or command.kind in outcomes.SECOND_TRIES
        try:
            for event in () if whole else command.decide(world, dice):
                done[event.matter()] += 1
                yield event
        except Refused:
            if done or not (first and is_outcome(first)):
                raise
            whole = True
        yield from telling.retell(world, whole=whole, done=done)

    return play_out(
        world, decide, [_Bookkeeper(game, lambda day: True) for game in world.games], seed
    )
