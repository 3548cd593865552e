"""All the commands, under one name."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, cast

import typer
from typer.core import TyperGroup

from ledger import cli
from ledger.campaign import Campaign
from ledger.campaign.games import installed_games
from ledger.cli.invocation import Invocation
from ledger.cli.options import option
from ledger.values.errors import Refused
from ledger.values.release import RELEASE

# For each Typer in this package, the commands that it holds. They are listed in this order.
_SINGLE = {
    "start.starting": "demo init",
    "importing.importing": "import",
    "scripts.scripts": "run",
    "queries.looking": "status log entry history",
    "following.following": "follow",
    "forecasts.forecasting": "forecast",
    "replays.replaying": "replay",
    "audits.auditing": "why query",
    "reporting.reporting": "report",
    "serve.serving": "serve",
    "time_travel.travelling": "undo redo rewind tag diff",
    "corrections.correcting": "correct",
    "backups.keeping": "verify rebuild backup export restore recover",
}
# For each group, the Typer that holds its commands other than game commands, which are declared.
_GROUPS = {
    "faction": "factions.factions",
    "contract": "books.contracts",
    "loan": "books.loans",
    "character": "factions.characters",
    "unit": "units.units",
    "battle": "battles.battles",
    "region": "realm.regions",
    "army": "realm.armies",
    "map": "maps.maps",
    "rule": "rules_and_dice.rules",
    "dice": "rules_and_dice.dice",
    "timeline": "time_travel.timelines",
    "audit": "audits.audits",
    "schedule": "schedules.schedules",
    "players": "players.players",
    "siege": "states.sieges",
    "state": "states.states",
    "route": "states.routes",
    "ruling": "states.rulings",
    "orders": "turns.orders",
    "turn": "turns.turns",
    "empire": "empire.empire",
}
_ABOUT = {
    "timeline": "What-if timelines, and the lines left behind.",
    "audit": "Ready-made reports on money and losses.",
    "schedule": "Advance the game clock by the real one.",
    "map": "The map as a picture.",
    "players": "Players' links, and what they see.",
}
_HOMES = {name: home for home, names in _SINGLE.items() for name in names.split()}


@cache
def _written_in(home: str) -> TyperGroup:
    module, name = home.split(".")
    holder = typer.Typer(add_completion=False, rich_markup_mode=None)
    holder.add_typer(getattr(getattr(cli, module), name), name=name)
    group = typer.main.get_group(holder).commands[name]
    assert isinstance(group, TyperGroup)
    return group


class _Commands(Mapping[str, Any]):
    """What can follow some words. Each is built when it is asked for, to keep the start quick."""

    def __init__(self, *words: str) -> None:
        self._words = words
        self._built: dict[str, Any] = {}

    def _written(self) -> Mapping[str, Any]:
        home = _GROUPS.get(" ".join(self._words))
        return _written_in(home).commands if home else {}

    def _build(self, name: str) -> Any:
        words = (*self._words, name)
        if (kind := " ".join(words)) in _HOMES:
            return _written_in(_HOMES[kind]).commands[kind]
        if name in self._written():
            return self._written()[name]
        if kind not in _GROUPS and (model := installed_games().offered(kind)):
            return cli.declared.command_line_of(model)
        if kind not in _GROUPS and not _Commands(*words):
            raise KeyError(name)
        return _Group(words)

    def __getitem__(self, name: str) -> Any:
        if name not in self._built:
            self._built[name] = self._build(name)
        return self._built[name]

    def __iter__(self) -> Iterator[str]:
        depth, kinds = len(self._words), [*_HOMES, *_GROUPS, *Campaign.commands()]
        under = (words for words in map(str.split, kinds) if words[:depth] == [*self._words])
        names = [words[depth] for words in under if len(words) > depth]
        return iter(dict.fromkeys([*names, *self._written()]))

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
            raise Refused("--version cannot be part of a run.")
        typer.echo(f"warledger {RELEASE}")
        raise typer.Exit


@app.callback()
def choose_campaign(
    context: typer.Context,
    campaign: Annotated[
        str | None, option("PATH|URL", "By default $WARLEDGER_CAMPAIGN, then campaign.db.")
    ] = None,
    timeline: Annotated[str | None, option("NAME", "Use this timeline for one command.")] = None,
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
        raise Refused("A run stays within one campaign. Leave out --campaign.")
    elif timeline is not None:
        call.resources.enter_context(call.campaign.on(timeline))
