"""The kinds of command, and the flags that each kind shares."""

import sys
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, ClassVar

import typer
from typer.core import TyperCommand

from ledger.cli.documents import as_dict
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.screen import Screen
from ledger.engine.records import MAIN
from ledger.values.errors import Refused


def _shared_flags(
    at: Annotated[
        str | None, typer.Option(metavar="POINT", help="As of an entry, date, tag or timeline.")
    ] = None,
    why: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The reason, for the log.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")
    ] = False,
    # Not named `key`, which is an argument of the dice commands.
    once_key: Annotated[
        str | None,
        typer.Option("--key", metavar="K", help="Do it once, however often it is asked."),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON document.")] = False,
) -> None:
    """Only its parameters are used."""


@cache
def _shared_parameters() -> dict[str | None, Any]:
    holder = typer.Typer(add_completion=False)
    holder.command()(_shared_flags)
    return {parameter.name: parameter for parameter in typer.main.get_command(holder).params}


class Plain(TyperCommand):
    shared: ClassVar[tuple[str, ...]] = ("json",)
    # Whether a `run` file may hold it.
    scriptable: ClassVar[bool] = True
    # Whether it is a game command, such as `correct` can insert.
    gives_commands: ClassVar[bool] = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.params = [*self.params, *(_shared_parameters()[name] for name in self.shared)]

    def invoke(self, ctx: Any) -> Any:
        call = Invocation.of(ctx)
        given = {name: ctx.params.pop(name) for name in self.shared}
        call.json, call.at = given["json"], given.get("at")
        call.how = {
            "why": given.get("why"),
            "key": given.get("once_key"),
            "dry_run": given.get("dry_run", False),
        }
        name = ctx.command_path.partition(" ")[2]
        if call.only_parse and not self.gives_commands:
            raise Refused(f"Only a game command will do here, and `{name}` is none.")
        if call.script_folder and not self.scriptable:
            raise Refused(f"`{name}` cannot be part of a run. Give it on its own.")
        return super().invoke(ctx)


class Reading(Plain):
    """Its reply names the timeline."""

    shared: ClassVar[tuple[str, ...]] = ("at", "json")

    def invoke(self, ctx: Any) -> Reply:
        reply: Reply = super().invoke(ctx)
        call = Invocation.of(ctx)
        timeline = call.campaign.timeline_of(call.at)

        def show(screen: Screen) -> None:
            if timeline != MAIN:
                notice = Screen(sys.stderr) if reply.for_programs else screen
                notice.line(f"On the timeline {timeline}.", "faint")
            reply.show(screen)

        if call.at and call.campaign.corrected_since(call.at):
            stale = f"The past has changed since that tag. --at {timeline}@{call.at} shows it now."
            reply = replace(reply, warnings=[*reply.warnings, stale])
        document = {"timeline": timeline} | as_dict(reply.document)
        return replace(reply, document=document, show=show)


class Writing(Plain):
    shared: ClassVar[tuple[str, ...]] = ("why", "dry_run", "once_key", "json")


class Alone(Plain):
    scriptable = False


class WritingAlone(Writing):
    scriptable = False


class Copying(Alone):
    shared = ("dry_run", "json")


class Ticking(Alone):
    """Each tick is its own key."""

    shared = ("why", "dry_run", "json")
