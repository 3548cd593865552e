"""`battle`: what is the same in every system."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import argument, flag, named_values, option
from ledger.cli.screen import Screen
from ledger.cli.situations import show_situation
from ledger.cli.stories import tell_all

battles = typer.Typer()

Attackers = Annotated[list[str] | None, option("UNIT", "Once for each attacker.", "--attacker")]
Defenders = Annotated[list[str] | None, option("UNIT", "Once for each defender.", "--defender")]
SystemName = Annotated[
    str, option("SYSTEM", "gurps, last-war, chronicle, mahar or empire.", "--system")
]
MapFile = Annotated[Path | None, option("FILE", "The field, for gurps and chronicle.", "--map")]
Generals = Annotated[
    list[str] | None,
    option(
        "UNIT=CHARACTER", "By default, an army's commander leads its largest unit.", "--general"
    ),
]
_GENERAL = "--general UNIT=CHARACTER"


@battles.command(cls=Reading)
def forecast(
    context: typer.Context,
    name: Annotated[str | None, argument("[NAME]")] = None,
    attackers: Attackers = None,
    defenders: Defenders = None,
    system: SystemName = "gurps",
    map_file: MapFile = None,
    generals: Generals = None,
    runs: Annotated[int, option("N", "How often to fight it.")] = 1_000,
) -> Reply:
    """Fight a battle many times with other dice, and give the odds. It writes nothing.

    With no units, it gives the odds of the open battle from where it stands.
    """
    call = Invocation.of(context)
    odds = call.campaign.forecast_battle(
        attackers or [],
        defenders or [],
        system,
        runs,
        call.at,
        workers=os.cpu_count() or 1,
        map_file=map_file and call.input_file(map_file),
        generals=named_values(generals, _GENERAL),
        battle=name,
    )

    def show(screen: Screen) -> None:
        sides = {
            "Attackers": (odds.attacker_wins, odds.attacker_losses),
            "Defenders": (odds.defender_wins, odds.defender_losses),
        }
        screen.table(
            ("Side", "Men", "Wins", "Mean loss", "Least", "Low", "Median", "High", "Most"),
            (
                (side, s.men, f"{wins:.1%}", s.mean, s.least, s.low, s.median, s.high, s.most)
                for side, (wins, s) in sides.items()
            ),
        )
        screen.line(f"Draws: {odds.draws:.1%}, of {odds.runs:,} runs by the {odds.system} rules.")
        screen.line("Eight runs in ten lose between Low and High.", "faint")

    return Reply(odds, show)


@battles.command("show", cls=Reading)
def show_battle(
    context: typer.Context,
    name: Annotated[str | None, argument("[NAME]")] = None,
    battle_id: Annotated[int | None, option("N", "The battle with this id.", "--id")] = None,
    rolls: Annotated[bool, flag("--rolls", "Replay it blow by blow, with every roll.")] = False,
) -> Reply:
    """Show a battle: by default, the latest."""
    call = Invocation.of(context)
    story = call.campaign.battle(battle_id or name, call.at)

    def show(screen: Screen) -> None:
        how = f"by the {story.system} rules" if story.system else "entered as a result"
        screen.line(f"{story.name}, on {story.date}, {how}", "strong")
        tell_all(screen, story.events, details=rolls, rolls=rolls)
        if story.situation:
            show_situation(screen, story.situation)
        if story.rolls and not rolls:
            screen.line("Add --rolls for every blow.", "faint")

    return Reply(story, show)
