"""The commands that stand inside another's form, each with its own boxes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ledger.campaign import Campaign
from ledger.rules.command import Command
from ledger.rules.fields import Declared, Parameter
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import validated
from ledger.web.context import RequestContext, Visit
from ledger.web.declared_words import title_of
from ledger.web.fields import Rows, command_from, fields_of, rows_of, rows_sent
from ledger.web.spelling import named
from projections.world import World


@dataclass(frozen=True)
class InnerCommands:
    outer: type[Command]
    parameter: Parameter
    chosen: list[tuple[type[Command], dict[str, Rows]]]

    @classmethod
    def of(cls, outer: type[Declared], visit: Visit | None = None) -> "InnerCommands | None":
        """None, unless it is a command that holds others. With a visit, as its form was sent."""
        parameter = next((each for each in outer.parameters().values() if each.is_command), None)
        if not (parameter and issubclass(outer, Command)):
            return None
        found = cls(outer, parameter, [])
        if visit:
            found._read(visit)
        return found

    def _offered(self) -> dict[str, type[Command]]:
        return {kind: it for kind, it in Campaign.commands().items() if self.outer.may_hold(it)}

    def _read(self, visit: Visit) -> None:
        """One that is chosen in the list counts as added, so that none is left out unnoticed."""
        form, offered = visit.form, self._offered()
        kinds = filter(None, form.getlist("inner"))
        for nth, model in enumerate((named(say("command"), it, offered) for it in kinds), 1):
            if form.get("change_inner") != str(nth):
                self.chosen.append((model, rows_sent(model, visit, f"inner-{nth}-")))

    def fill_in(self, world: World, rows: Mapping[str, Rows]) -> None:
        """With the commands of whatever a form with these rows would replace."""
        given = {name: typed[0][0] for name, typed in rows.items() if typed}
        with suppress(Refused):
            for command in self.outer.held_so_far(world, given):
                self.chosen.append((type(command), rows_of(command)))

    def shown(self, context: RequestContext) -> dict[str, Any]:
        """What its template needs."""
        boxes = [
            (model, title_of(model), fields_of(context, model, rows, prefix=f"inner-{nth}-"))
            for nth, (model, rows) in enumerate(self.chosen, 1)
        ]
        offered = sorted((kind, title_of(model)) for kind, model in self._offered().items())
        return {"about": self.parameter.description, "chosen": boxes, "offered": offered}

    def given_to(self, command: Command) -> Command:
        commands = []
        for nth, (model, rows) in enumerate(self.chosen, 1):
            try:
                commands.append(command_from(model, rows))
            except Refused as refusal:
                refusal.field = f"inner-{nth}-{refusal.field}"
                raise
        return validated(self.outer, dict(command) | {self.parameter.name: commands})
