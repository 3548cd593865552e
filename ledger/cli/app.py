"""All the commands, under one name."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, cast

import typer
from typer.core import TyperGroup

from ledger import cli
from ledger.campaign import Campaign
from ledger.campaign.declarations import declared, declared_at, questions_and_actions
from ledger.campaign.games import installed_games
from ledger.cli.invocation import Invocation
from ledger.rules.fields import Declared
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.release import RELEASE

# The modules that declare tools, with the first words of those. One takes the place of a question.
_TOOLS = {
    "cli.start": "demo init",
    "cli.importing": "import",
    "cli.scripts": "run",
    "cli.following": "follow",
    "cli.replays": "replay",
    "cli.reporting": "report",
    "cli.serve": "serve",
    "cli.backups": "rebuild backup export restore recover",
    "cli.maps": "map",
    "cli.schedules": "schedule",
    "cli.order_sheets": "orders",
}
# Help lists these first.
_ORDER = """
    demo init import run status agenda log entry history follow forecast replay why query report
    narrate serve undo redo rewind tag diff correct verify rebuild backup export restore recover
    faction contract loan character unit battle region army map rule dice timeline audit schedule
    players letter language
"""
_ABOUT = {
    "timeline": "What-if timelines, and the lines left behind.",
    "audit": "Ready-made reports on money and losses.",
    "schedule": "Advance the game clock by the real one.",
    "map": "The map as a picture.",
    "letter": "Letters between the players and the GM.",
    "players": "Players' links, and what they see.",
}


def _tools(first_word: str | None) -> dict[str, type[Declared]]:
    return {model.kind: model for model in declared_at(_TOOLS, first_word)}


class _Commands(Mapping[str, Any]):
    """What can follow some words. Each is built when it is asked for, to keep the start quick."""

    def __init__(self, *words: str) -> None:
        self._words = words
        self._built: dict[str, Any] = {}

    def _build(self, name: str) -> Any:
        words = (*self._words, name)
        kind = " ".join(words)
        if kind in _ABOUT or kind in installed_games().groups:
            return _Group(words)
        if model := _tools(words[0]).get(kind) or declared(kind):
            return cli.declared.command_line_of(model)
        if not _Commands(*words):
            raise KeyError(name)
        return _Group(words)

    def __getitem__(self, name: str) -> Any:
        if name not in self._built:
            self._built[name] = self._build(name)
        return self._built[name]

    def __iter__(self) -> Iterator[str]:
        depth, first = len(self._words), next(iter(self._words), None)
        kinds = [
            *_ORDER.split(),
            *Campaign.commands(),
            *questions_and_actions(first),
            *_tools(first),
        ]
        under = (words for words in map(str.split, kinds) if words[:depth] == [*self._words])
        names = [words[depth] for words in under if len(words) > depth]
        return iter(dict.fromkeys(names))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _Group(TyperGroup):
    def __init__(self, words: tuple[str, ...]) -> None:
        about = _ABOUT.get(words[0]) or installed_games().groups.get(" ".join(words))
        super().__init__(name=words[-1], help=about, no_args_is_help=True, rich_markup_mode=None)
        self.commands = cast(Any, _Commands(*words))


class _Root(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = cast(Any, _Commands())


app = typer.Typer(cls=_Root, no_args_is_help=True, rich_markup_mode=None)


def _print_release(context: typer.Context, asked: bool) -> None:
    if asked:
        if Invocation.of(context).script_folder:
            raise Refused(say("{--version} cannot be part of a run."))
        typer.echo(f"warledger {RELEASE}")
        raise typer.Exit


@app.callback()
def choose_campaign(
    context: typer.Context,
    campaign: Annotated[
        str | None,
        typer.Option(metavar="PATH|URL", help="By default $WARLEDGER_CAMPAIGN, then campaign.db."),
    ] = None,
    timeline: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use this timeline for one command.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_release, help="Print the release.")
    ] = False,
) -> None:
    """The campaign ledger for game masters who run wars. Try `warledger demo`."""
    call = Invocation.of(context)
    if not call.script_folder:
        call.given_location = call.given_location if campaign is None else campaign
        call.timeline = timeline
    elif campaign is not None:
        raise Refused(say("A run stays within one campaign."), say("Leave out {--campaign}."))
    elif timeline is not None:
        call.resources.enter_context(call.campaign.on(timeline))
