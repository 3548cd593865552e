"""The GM's side of the sheets: their words, the answers to special actions, and missed turns."""

from ledger.games.last_war.events.orders import (
    OrdersSubmitted,
    OrderStruck,
    OrdersWithdrawn,
    TurnBegan,
    TurnEnded,
)
from ledger.games.last_war.events.specials import (
    Answer,
    AnswerGiven,
    AnswerLapsed,
    AnswerPrepared,
    SpecialLeftOpen,
)
from ledger.games.last_war.state import LastWar, OpenSpecial, SheetNotes, absentees
from ledger.plugin.world import FIRST_RULE_ID, Projection, World

projection = Projection(LastWar)


@projection.on(OrdersSubmitted)
def _submit(world: World, event: OrdersSubmitted) -> None:
    """An answer follows its line to wherever that now stands."""
    LastWar.of(world).takes_sheets = True
    notes = LastWar.of(world).notes
    earlier = sorted(notes.get(event.faction, SheetNotes()).answers.items())
    notes[event.faction] = new = SheetNotes(
        written=event.written,
        remarks=event.remarks or (),
        in_default=bool(event.in_default),
        by_itself=bool(event.by_itself),
    )
    for _, answer in earlier:
        places = (nth for nth, order in enumerate(event.orders, 1) if order.text == answer.line)
        if place := next((nth for nth in places if nth not in new.answers), None):
            new.answers[place] = answer


@projection.on(OrdersWithdrawn)
def _withdraw(world: World, event: OrdersWithdrawn) -> None:
    del LastWar.of(world).notes[event.faction]


@projection.on(OrderStruck)
def _strike(world: World, event: OrderStruck) -> None:
    notes, struck = LastWar.of(world).notes[event.faction], event.priority
    notes.answers = {n - (n > struck): it for n, it in notes.answers.items() if n != struck}


@projection.on(AnswerPrepared)
def _prepare(world: World, event: AnswerPrepared) -> None:
    answer = Answer(line=event.text, text=event.answer, commands=event.commands)
    LastWar.of(world).notes[event.faction].answers[event.priority] = answer
    # What its commands will make has its id already, and nothing else may be given it.
    ids = (id for command in event.commands for id in command.ids if id < FIRST_RULE_ID)
    world.last_id = max([world.last_id, *ids])


@projection.on(AnswerLapsed)
def _lapse(world: World, event: AnswerLapsed) -> None:
    answer = Answer(line=event.text, text=event.answer, commands=())
    LastWar.of(world).lapsed.setdefault(event.faction, []).append(answer)


def _special(event: AnswerGiven | SpecialLeftOpen) -> OpenSpecial:
    return OpenSpecial(
        faction=event.faction, turn=event.turn, number=event.priority, text=event.text
    )


@projection.on(SpecialLeftOpen)
def _leave_open(world: World, event: SpecialLeftOpen) -> None:
    LastWar.of(world).open_specials.append(_special(event))


@projection.on(AnswerGiven)
def _answer(world: World, event: AnswerGiven) -> None:
    if _special(event) in (waiting := LastWar.of(world).open_specials):
        waiting.remove(_special(event))


@projection.on(TurnBegan)
def _begin(world: World, event: TurnBegan) -> None:
    LastWar.of(world).resolving = True
    missed = LastWar.of(world).missed
    missed |= {faction: missed.get(faction, 0) + 1 for faction in absentees(world)}


@projection.on(TurnEnded)
def _end(world: World, event: TurnEnded) -> None:
    war = LastWar.of(world)
    war.notes, war.lapsed, war.resolving = {}, {}, False
