"""Special actions: carrying out the GM's answers, and noticing those that lapse."""

from collections.abc import Iterable
from typing import Any

from ledger.games.last_war.events.orders import Order, SheetEvent
from ledger.games.last_war.events.specials import (
    Answer,
    AnswerGiven,
    AnswerLapsed,
    SpecialLeftOpen,
)
from ledger.games.last_war.orders.actions import SPECIAL
from ledger.games.last_war.state import LastWar, SheetNotes
from ledger.games.last_war.year import Year
from ledger.plugin.events import Event, Events, OrderRef
from ledger.plugin.orders import KeptCommand, Trial
from ledger.plugin.sheets import SpecialAction
from ledger.plugin.values import Dice, Refused, RollDoesNotFit
from ledger.plugin.words import say
from ledger.plugin.world import World


def answers_to(world: World, faction: int) -> dict[int, Answer]:
    return LastWar.of(world).notes.get(faction, SheetNotes()).answers


def effects_of(commands: Iterable[KeptCommand], world: World, dice: Dice) -> list[Event]:
    """They are tried on a copy, so that a refusal of one leaves none half done."""
    trial = Trial(world)
    return [event for each in commands for event in trial.give(each.command(world), dice)]


def carry_out(year: Year, given: OrderRef, order: Order) -> Events:
    """Why an answer has become impossible may be a secret, so the order only stays open."""
    about: dict[str, Any] = {"day": year.day, "faction": given.faction, "turn": given.turn}
    about |= {"priority": given.number, "text": order.text}
    if answer := answers_to(year.world, given.faction).get(given.number):
        try:
            effects = effects_of(answer.commands, year.world, year.dice)
        except RollDoesNotFit:
            raise
        except Refused as cause:
            yield AnswerLapsed(**about, answer=answer.text, reason=cause.reason)
        else:
            yield AnswerGiven(**about, answer=answer.text)
            yield from effects
            return
    yield SpecialLeftOpen(**about)


def lapse(world: World, faction: int, number: int, line: str, answer: str) -> AnswerLapsed:
    return AnswerLapsed(
        day=world.day,
        faction=faction,
        turn=world.year,
        priority=number,
        text=line,
        answer=answer,
        reason=say("that line is no longer on the sheet"),
    )


def noting_lapses(world: World, change: SheetEvent) -> Events:
    """A change to a sheet, and then a notice of each answer whose line it has taken away."""
    before = dict(answers_to(world, change.faction))
    yield change
    left = list(answers_to(world, change.faction).values())
    for number, answer in before.items():
        if answer in left:
            left.remove(answer)
        else:
            yield lapse(world, change.faction, number, answer.line, answer.text)


def specials_of(world: World, faction: int) -> list[SpecialAction]:
    """Those on this turn's sheet."""
    answers = answers_to(world, faction)
    return [
        SpecialAction(
            faction=world.names[faction],
            turn=world.year,
            number=number,
            text=order.text,
            answer=answers[number].text if number in answers else None,
            commands=[each.spelt for each in answers[number].commands] if number in answers else [],
        )
        for number, order in enumerate(LastWar.of(world).sheets.get(faction, ()), 1)
        if order.action == SPECIAL
    ]


def unanswered(world: World) -> list[SpecialAction]:
    war = LastWar.of(world)
    past = [
        SpecialAction(faction=world.names[it.faction], turn=it.turn, number=it.number, text=it.text)
        for it in war.open_specials
    ]
    present = (each for faction in war.sheets for each in specials_of(world, faction))
    return [*past, *(each for each in present if each.answer is None)]
