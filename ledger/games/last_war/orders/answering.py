"""The GM answers a special action."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import Field, InstanceOf, PlainSerializer

from ledger.games.last_war.events.specials import AnswerGiven, AnswerPrepared
from ledger.games.last_war.orders import specials
from ledger.games.last_war.orders.actions import SPECIAL
from ledger.games.last_war.state import LastWar
from ledger.plugin.commands import (
    Binding,
    Changes,
    Command,
    FactionRef,
    a_command,
    doc,
    filled_in,
    quoted,
)
from ledger.plugin.events import Events, OrderRef
from ledger.plugin.orders import KeptCommand, Trial
from ledger.plugin.values import Dice, Note, Positive, Refused, Whole, limits
from ledger.plugin.words import command_line, listed, say
from ledger.plugin.world import World

# The first words of the commands that move the clock, fight battles and give orders.
_BARRED = ("advance", "battle", "orders")
_MOST_FORESEEN = 12


# As a key is tied to it.
_Inner = Annotated[InstanceOf[Command], PlainSerializer(lambda it: [it.kind, it.encoded()])]


class AnswerOrder(Command):
    """Answer a special action. Its commands are carried out at that order's place in the turn."""

    kind = "orders answer"
    positional = ("faction", "number", "text")
    labels = {"number": "Which order", "text": "Your answer"}

    faction: Annotated[FactionRef, doc("Whose sheet it is.")]
    number: Annotated[Positive, doc("The order's place on the sheet, from 1.")]
    text: Annotated[Note, doc("The answer, which its player will read.")]
    do: Annotated[
        Sequence[_Inner],
        a_command("A command that it carries out. After its turn, that is at once."),
        Field(max_length=limits.COMMANDS_IN_ONE_ANSWER, exclude_if=lambda given: not given),
    ] = ()
    turn: Annotated[Whole | None, doc("Its turn, if several have that number.", "YEAR")] = None
    line: Annotated[str | None, filled_in("The order that is answered.")] = None
    commands: Annotated[Sequence[KeptCommand], filled_in("Its commands, with ids for names.")] = ()

    @staticmethod
    def may_hold(model: type[Command]) -> bool:
        return not (model.internal or model.plays_a_battle or model.kind.split()[0] in _BARRED)

    @classmethod
    def held_so_far(cls, world: World, given: Mapping[str, str]) -> Iterator[Command]:
        """Each is named in the world that those before it leave."""
        trial, faction = Trial(world), world.factions.find(given.get("faction", "")).id
        answers = {str(nth): it for nth, it in specials.answers_to(world, faction).items()}
        is_this_turn = given.get("turn") in (None, str(world.year))
        answer = answers.get(given.get("number", "")) if is_this_turn else None
        for kept in answer.commands if answer else ():
            command = kept.command(trial.world)
            yield command.named(trial.world)
            with suppress(Refused):
                trial.give(command, Dice("", {}))

    def bound(self, binding: Binding) -> Self:
        world = binding.world
        faction = world.factions.find(self.faction).id
        turn, line = (self.turn, self.line) if self.line else self._meant(world, faction)
        commands = tuple(self._kept(binding)) if self.do else self.commands
        kept = {"faction": faction, "turn": turn, "line": line, "do": (), "commands": commands}
        return self.model_copy(update=kept)

    def _meant(self, world: World, faction: int) -> tuple[int, str]:
        war, name = LastWar.of(world), world.names[faction]
        past = [(it.turn, it.number, it.text) for it in war.open_specials if it.faction == faction]
        present = [(it.turn, it.number, it.text) for it in specials.specials_of(world, faction)]
        found = {
            turn: text
            for turn, number, text in past + present
            if number == self.number and self.turn in (None, turn)
        }
        if not found:
            raise Refused(
                say("{faction} has no special action {number} to answer.", name, self.number),
                say("{`turn status`} lists those that wait."),
            )
        if len(found) > 1:
            raise Refused(
                say("{faction} has a special action {number} in several turns.", name, self.number),
                say("Give {--turn}: {years}.", listed(map(str, found), "or")),
            )
        return found.popitem()

    def _kept(self, binding: Binding) -> Iterator[KeptCommand]:
        """Each is bound to the world that those before it leave, so it can name what they make."""
        trial = Trial(binding.world)
        inner = Binding(trial.world, binding.last_id)
        for given in self.do:
            if not self.may_hold(type(given)):
                raise Refused(
                    say("{command} cannot be part of an answer.", command_line(given.kind)),
                    say("An answer may not move the clock, fight a battle or give orders."),
                )
            try:
                command = given.bound(inner)
                yield KeptCommand.of(command, trial.world)
                trial.give(command, Dice("", {}))
            except Refused as refusal:
                cause = say("{command}: {cause}", command_line(given.kind), refusal.cause)
                raise Refused(cause, refusal.advice) from refusal
        binding.last_id = inner.last_id

    def decide(self, world: World, dice: Dice) -> Events:
        faction, war, line = (
            world.factions.find(self.faction).id,
            LastWar.of(world),
            self.line or "",
        )
        turn = world.year if self.turn is None else self.turn
        if turn == world.year:
            sheet = enumerate(war.sheets.get(faction, ()), 1)
            places = [nth for nth, it in sheet if (it.action, it.text) == (SPECIAL, line)]
        else:
            wanted = faction, turn, line
            places = [s.number for s in war.open_specials if (s.faction, s.turn, s.text) == wanted]
        if not places:
            # Only a correction or a merge can have taken it away since.
            yield specials.lapse(world, faction, self.number, line, self.text)
            return
        number = self.number if self.number in places else places[0]
        about: dict[str, Any] = {"day": world.day, "faction": faction, "turn": turn}
        about |= {"priority": number, "text": line, "answer": self.text}
        if turn == world.year:
            yield AnswerPrepared(
                **about,
                commands=tuple(self.commands),
                foreseen=tuple(self._foreseen(world, dice))[:_MOST_FORESEEN],
            )
            return
        order = OrderRef(faction=faction, number=number, turn=turn)
        given = AnswerGiven(**about)
        for event in [given, *specials.effects_of(self.commands, world, dice)]:
            yield event.following(order)

    def _foreseen(self, world: World, dice: Dice) -> Iterator[str]:
        trial = Trial(world)
        for each in self.commands:
            for event in trial.give(each.command(world), dice):
                if event.dice():
                    yield say("The rest depends on dice that are rolled in the turn.")
                    return
                if not event.detail:
                    yield event.tell(trial.world.names)

    def named(self, world: World) -> Self:
        faction = world.factions.get(self.faction) if isinstance(self.faction, int) else None
        return self.model_copy(update={"faction": faction.name}) if faction else self

    def spelt_without_tell(self) -> str:
        words = [str(self.faction), str(self.number), self.text]
        words += (word for each in self.commands for word in ("--do", each.spelt))
        return " ".join([self.kind, *map(quoted, words)])

    def amendable(self) -> Changes:
        return [("text", self.text)]

    def amended(self, world: World, changes: Changes) -> Self:
        """It follows its line, unless it is now meant for another order."""
        old, new = self.named(world), super().amended(world, changes)
        is_same = (old.faction, old.number, old.turn) == (new.faction, new.number, new.turn)
        return new if is_same else new.model_copy(update={"line": None})
