"""Playing a command so that the books are worked out again, and the war goes as it was told."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile

from ledger.corrections.conflicts import UntypedId
from ledger.corrections.refits import fitted
from ledger.events.base import Event
from ledger.events.battles import BattleBegan, BattleDetail, BattleRecorded, CasualtiesTaken
from ledger.events.campaign import ClockAdvanced, KeyKept, OutcomeCut, OutcomesKept
from ledger.events.narration import WordsTold
from ledger.rules.clock import Advance, Hook
from ledger.rules.command import Command, Events
from ledger.rules.game import Game
from ledger.rules.narrating import followed_by
from ledger.rules.outcomes import Fit, gist_fields, is_outcome
from ledger.rules.rulebook import Rulebook, play_out
from ledger.values.calendar import Day
from ledger.values.dice import Dice, RollDoesNotFit
from ledger.values.errors import Refused
from ledger.values.ids import doubtful_numbers, ids_in, with_ids_swapped
from ledger.values.messages import Phrase, mentions, say
from projections.fold import apply
from projections.world import FIRST_RULE_ID, World


class ToldEntry:
    """The events of one entry as they were told, to be gone through once, in order."""

    def __init__(
        self, entry: int, was: World, events: Iterable[Event], ids: Mapping[int, int]
    ) -> None:
        """`was` is the world before them, and its own. `ids` has those that are others now."""
        self.entry, self.events = entry, deque(events)
        self._was, self._ids = was, dict(ids)
        self._turn_ends: type[Event] | None = None
        # The names that battles have now, by their ids.
        self.battle_names: dict[int, str] = {}
        # The battles whose steps have been compared with how they stand, and those found at odds.
        self._compared: set[int] = set()
        self._at_odds: set[int] = set()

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
        day, keeping = now.day, Rulebook.of(now).keeping
        while self.events and not until(told := self.events[0]):
            self._turn_ends = keeping.turns.get(type(told), self._turn_ends)
            # A command gives its words anew, but those of a turn's orders are part of the turn.
            is_said_anew = isinstance(told, WordsTold) and not self._turn_ends
            reckoned = is_said_anew or isinstance(told, keeping.reckoned)
            if not reckoned and (whole or self._turn_ends or is_outcome(told)):
                day = told.day if done is None else day
                event = self._as_now(told, now, day)
                if done and done[event.matter()]:
                    done[event.matter()] -= 1
                else:
                    yield from self._fitted(
                        event,
                        Fit(now, self._was, told, self.entry, partial(self._id_in, now)),
                        whole,
                    )
                    touched.update(event.subjects() if gist_fields(type(told)) else ())
            if type(told) is self._turn_ends:
                self._turn_ends = None
            apply(self._was, self.events.popleft())
        if touched:
            yield OutcomesKept(day=now.day, source=self.entry, touched=tuple(sorted(touched)))

    def _id_in(self, now: World, id: int) -> int:
        """Negative for what the rules made then, and have not made now."""
        if id in self._ids or id < FIRST_RULE_ID or id not in self._was.names:
            return self._ids.get(id, id)
        return now.counterpart(id, self._was) or -id

    def _as_now(self, told: Event, now: World, day: Day) -> Event:
        for made in [told.thing] if isinstance(told, KeyKept) else told.subjects():
            # A turn that was decided again may have used up more of the rules' ids than it had.
            if made >= FIRST_RULE_ID and made not in self._was.names:
                self._ids[made] = max(made, now.next_rule_id)
        for field, number in doubtful_numbers(told):
            if self._id_in(now, number) != number:
                raise UntypedId(field, number)
        event = with_ids_swapped(told, partial(self._id_in, now))
        if isinstance(event, BattleBegan | BattleRecorded):
            name = self.battle_names.get(event.battle) or now.names.get(event.battle, event.name)
            event = event.model_copy(update={"name": name})
        return event if event.day == day else event.model_copy(update={"day": day})

    def _missing(self, told: Event, now: World) -> list[int]:
        """The things that it is about, which were there then and are not now."""
        names = self._was.names

        def gone(ids: Iterable[int]) -> list[int]:
            return [id for id in ids if id in names and self._id_in(now, id) not in now.names]

        others = gone(ids_in(told))
        # What it only carries, as a sheet does its armies, is for its refit to cut.
        if others and isinstance(said := told.tell(defaultdict(str, names)), Phrase):
            others = [id for id in others if mentions(said, names[id])]
        return gone(told.subjects()) + others

    def _fitted(self, event: Event, fit: Fit, strictly: bool) -> Events:
        now, missing = fit.now, self._missing(fit.told, fit.now)
        if strictly and missing:
            raise Refused(
                say('There is no "{missing}" at this point.', self._was.names[missing[0]])
            )
        if isinstance(event, BattleDetail | BattleRecorded):
            was_open = fit.told.battle in self._was.open_battles
            if was_open and event.battle not in now.open_battles:
                raise Refused(
                    say("{battle} is not open at this point.", self._was.names[fit.told.battle])
                )
        if missing and not isinstance(event, BattleBegan):
            if not isinstance(event, BattleDetail):
                yield from fit.cut(next((s for s in event.subjects() if s in now.names), None))
            if not isinstance(event, BattleRecorded):
                return
            there = tuple(each for each in event.factions if each in now.names)
            winner = event.winner if event.winner in there else None
            event = event.model_copy(update={"factions": there, "winner": winner})
        at_odds = False
        if isinstance(event, BattleDetail | BattleRecorded):
            at_odds = self._stands_otherwise(event.battle, fit)
        for each in fitted(event, fit):
            yield each
            at_odds |= isinstance(event, CasualtiesTaken) and isinstance(each, OutcomeCut)
        battle = now.battles.get(getattr(event, "battle", 0)) if at_odds else None
        if battle and battle.system and battle.id not in self._at_odds:
            self._at_odds.add(battle.id)
            yield from fit.cut(battle.id, "steps", told=1)

    def _stands_otherwise(self, battle: int, fit: Fit) -> bool:
        """Whether an open battle, as this entry finds it, is not as its kept steps left off."""
        is_first, then = battle not in self._compared, fit.was.battles.get(fit.told.battle)
        self._compared.add(battle)
        if not (is_first and then and battle in fit.now.battles):
            return False
        # A game's state names its units by id, so with other ids it cannot be compared.
        has_its_ids = all(fit.swap(unit) == unit for unit in then.attackers + then.defenders)
        return has_its_ids and then.state != fit.now.battles[battle].state


def _books_of(hook: Hook, world: World, day: Day, dice: Dice) -> Events:
    """From a hook's first outcome on, the rest follows from that outcome."""
    try:
        yield from takewhile(lambda event: not is_outcome(event), hook(world, day, dice))
    except RollDoesNotFit:
        return


class _Bookkeeper(Game):
    """A game that has no say in the war on the days that were told."""

    def __init__(self, game: Game, is_told: Callable[[Day], bool]) -> None:
        self._game, self._keeping, self._is_told = game, game.keeping(), is_told

    def _run(self, hook: Hook, world: World, day: Day, dice: Dice) -> Events:
        return _books_of(hook, world, day, dice) if self._is_told(day) else hook(world, day, dice)

    def each_day(self, world: World, day: Day, dice: Dice) -> Events:
        return self._run(self._game.each_day, world, day, dice)

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        return self._run(self._game.each_month, world, day, dice)

    def each_year(self, world: World, day: Day, dice: Dice) -> Events:
        yield from self._run(self._game.each_year, world, day, dice)
        if self._is_told(day) and (end := self._keeping.quiet_year):
            yield from end(world, day, dice)

    def after_turn(self, world: World, day: Day, dice: Dice) -> Events:
        return self._run(self._game.after_turn, world, day, dice)

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        books = self._keeping.bookkeeping if self._is_told(day) else None
        return self._run(books or self._game.after_change, world, day, dice)


class _OutcomeReplayer(Game):
    """Tells each day's outcomes again, at the place in the day where they came."""

    def __init__(self, tellings: Sequence[tuple[range, ToldEntry]]) -> None:
        self._tellings = tellings
        for days, telling in tellings:
            telling.pass_over(days.start - 1)

    def is_told(self, day: Day) -> bool:
        return any(day in days for days, _ in self._tellings)

    def through(self, world: World, day: Day, *, turns: bool = True) -> Events:
        stops = () if turns else Rulebook.of(world).keeping.turns
        for days, telling in self._tellings:

            def later(event: Event, last: Day = min(day, days[-1])) -> bool:  # noqa: B008
                return event.day > last or type(event) in stops

            yield from telling.retell(world, until=later)

    def each_day(self, world: World, day: Day, dice: Dice) -> Events:
        return self.through(world, day - 1)

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        return self.through(world, day, turns=False)

    def each_year(self, world: World, day: Day, dice: Dice) -> Events:
        return self.through(world, day)


def advance_as_told(
    world: World, command: Advance, seed: str, tellings: Sequence[tuple[range, ToldEntry]]
) -> Events:
    """Each telling comes with the days that it is for. On any other day the rules decide."""
    replayer = _OutcomeReplayer(tellings)
    games = [replayer, *(_Bookkeeper(game, replayer.is_told) for game in world.games)]

    def decide(world: World, dice: Dice) -> Events:
        for event in command.passing(world, dice, games):
            if isinstance(event, ClockAdvanced):
                yield from replayer.through(world, event.day)
            yield event

    return play_out(world, decide, games, seed, command.tell)


def play_as_told(world: World, command: Command, seed: str, telling: ToldEntry) -> Events:
    """A battle or a sheet is told again whole. The rest is decided, and keeps what it led to."""
    first = next((each for each in telling.events if not isinstance(each, KeyKept)), None)
    if isinstance(first, BattleBegan | BattleRecorded) and hasattr(command, "name"):
        telling.battle_names[getattr(command, "id", 0)] = command.name

    done: Counter[object] = Counter()
    is_battle = command.plays_a_battle or isinstance(first, BattleRecorded)
    whole = is_battle or command.kind in Rulebook.of(world).keeping.second_tries

    def own(world: World, dice: Dice) -> Events:
        nonlocal whole
        try:
            for event in () if whole else command.telling(None).decide(world, dice):
                done[event.matter()] += 1
                yield event
        except Refused:
            if done or not (first and is_outcome(first)):
                raise
            whole = True
        if whole and command.tell:
            left = len(telling.events) - _own_count(telling.events)
            yield from telling.retell(
                world, until=lambda _: len(telling.events) <= left, whole=True, done=done
            )

    def decide(world: World, dice: Dice) -> Events:
        """Its words are not for those whom only its consequences befall."""
        events = own(world, dice)
        yield from followed_by(command.tell, world, events) if command.tell else events
        yield from telling.retell(world, whole=whole, done=done)

    games = [_Bookkeeper(game, lambda day: True) for game in world.games]
    return play_out(world, decide, games, seed, None)


def _own_count(events: Sequence[Event]) -> int:
    """How many of an entry's events are surely its command's own, and no consequences.

    Its words follow those. If it had none, they are its battle, or else its first event.
    """
    kinds = list(map(type, events))
    if WordsTold in kinds:
        return kinds.index(WordsTold)
    first = sum(1 for _ in takewhile(lambda kind: kind is KeyKept, kinds)) + 1
    of_a_battle = (BattleBegan, BattleDetail, BattleRecorded, CasualtiesTaken)
    return max([first, *(n for n, kind in enumerate(kinds, 1) if issubclass(kind, of_a_battle))])
