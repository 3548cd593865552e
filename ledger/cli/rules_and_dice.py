"""What the GM rules for the whole table: `advance`, `rule` and `dice`."""

import shutil
import textwrap
from itertools import groupby
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import argument, flag, option
from ledger.cli.screen import Screen
from ledger.reports.rules_and_rolls import RuleSheet
from ledger.values.errors import unknown
from ledger.values.names import folded, slug
from ledger.values.wording import listed

_WIDEST = 100

rules = typer.Typer()
dice = typer.Typer()


def _chosen(sheets: list[RuleSheet], words: list[str], game: str | None) -> list[RuleSheet]:
    games = list(dict.fromkeys(rule.game for rule in sheets))
    if game is not None and slug(game) not in games:
        raise unknown("game with settings", game, games, f"Choose {listed(games, 'or')}.")
    return [
        rule
        for rule in sheets
        if game is None or rule.game == slug(game)
        if all(folded(word) in folded(f"{rule.game} {rule.name} {rule.meaning}") for word in words)
    ]


def _show_rule(screen: Screen, rule: RuleSheet) -> None:
    ours = " (ours)" * rule.ours
    default = ours if rule.value == rule.default else f", in place of {rule.default}{ours}"
    # It wraps in a pipe too, since some values are whole tables.
    width = min(_WIDEST, shutil.get_terminal_size((_WIDEST, 0)).columns)
    for text, indent in ((f"{rule.name} = {rule.value}{default}", 2), (f"{rule.meaning}.", 6)):
        wrapper = textwrap.TextWrapper(
            max(width, 20), " " * indent, " " * 6, break_on_hyphens=False
        )
        for line in wrapper.wrap(text):
            screen.line(line, "plain" if indent == 2 else "faint")


@rules.command("list", cls=Reading)
def list_rules(
    context: typer.Context,
    words: Annotated[
        list[str] | None, argument("WORD", "Only those with all these in their name or meaning.")
    ] = None,
    game: Annotated[str | None, option("GAME", "Only this game's, or the core's.")] = None,
    changed: Annotated[
        bool, flag("--changed", "Only those that differ from their default.")
    ] = False,
) -> Reply:
    """List the settings, game by game."""
    call = Invocation.of(context)
    sheets = _chosen(call.campaign.rules(call.at), words or [], game)
    sheets = [rule for rule in sheets if rule.value != rule.default or not changed]

    def show(screen: Screen) -> None:
        for name, of_a_game in groupby(sheets, lambda rule: rule.game):
            screen.line(name, "strong")
            for rule in of_a_game:
                _show_rule(screen, rule)
            screen.line()
        if not sheets:
            screen.line("No setting matches. `rule list` alone shows them all.")
        elif any(rule.ours for rule in sheets):
            screen.line("(ours) marks Warledger's own default, where the rules give none.", "faint")

    return Reply({"rules": sheets}, show)


@dice.command("list", cls=Reading)
def list_rolls(
    context: typer.Context,
    years: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="How far ahead.")] = 1,
) -> Reply:
    """List the rolls to come, with their keys and dice."""
    call = Invocation.of(context)
    rolls = call.campaign.coming_rolls(years, call.at)

    def show(screen: Screen) -> None:
        if not rolls:
            screen.line("No roll is foreseen.")
            return
        screen.table(
            ("Key", "Date", "Die", "Meaning", "Typed", "Rerolls"),
            ((r.key, r.date, f"d{r.sides}", r.meaning, r.typed, r.rerolls) for r in rolls),
        )

    return Reply({"rolls": rolls}, show)
