"""`empire`."""

from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import FactionName, argument, flag, named_values, option
from ledger.cli.screen import Screen
from ledger.games.empire.views import Supposing
from ledger.values.wording import listed

empire = typer.Typer()

_FLANK, _COUNTERED = "The enemy is taken in the flank or rear.", "The enemy counter-charges."
Units = Annotated[list[str], argument("UNIT...")]
InColumn = Annotated[list[str] | None, option("UNIT", "Suppose that it is in column.")]
InDisorder = Annotated[list[str] | None, option("UNIT", "Suppose that it is in disorder.")]


@empire.command(cls=Reading)
def corps(context: typer.Context, faction: FactionName) -> Reply:
    """Show a faction's order of battle, against its limit of divisions."""
    call = Invocation.of(context)
    found = call.campaign.empire_corps(faction, call.at)

    def show(screen: Screen) -> None:
        limit = f"{found.points} points, so at most {found.most_divisions} divisions"
        screen.line(f"{found.faction}: {limit}", "strong")
        screen.records(found.units)
        if found.fault:
            screen.line(found.fault, "alarm")

    return Reply(found, show)


@empire.command("group", cls=Reading)
def check_group(
    context: typer.Context,
    units: Units,
    place: Annotated[
        list[str] | None, option("UNIT=X,Y,FACING", "Its centre in centimetres, and degrees.")
    ] = None,
    column: InColumn = None,
    disordered: InDisorder = None,
    road: Annotated[bool, flag("--road", "They are on a road.")] = False,
) -> Reply:
    """Check that units can form a group, and name each rule that they break."""
    call = Invocation.of(context)
    places = named_values(place, "--place UNIT=X,Y,FACING")
    supposing = Supposing(column=column or (), disordered=disordered or (), places=places)
    found = call.campaign.empire_group(units, call.at, on_road=road, supposing=supposing)

    def show(screen: Screen) -> None:
        for fault in found.faults:
            screen.line(fault, "alarm")
        if found.unplaced:
            unplaced = listed(found.unplaced)
            screen.line(f"With no place for {unplaced}, distance and facing are not fully checked.")
        screen.line("They can form a group." if found.ok else "They are no group.", "strong")

    return Reply(found, show, exit_code=int(not found.ok))


@empire.command(cls=Reading)
def modifiers(
    context: typer.Context,
    test: Annotated[str, argument("TEST", "charge, combat or morale.")],
    units: Units,
    countered: Annotated[bool, flag("--countered", _COUNTERED)] = False,
    flank: Annotated[bool, flag("--flank", _FLANK)] = False,
    column: InColumn = None,
    disordered: InDisorder = None,
) -> Reply:
    """List the modifiers of a charge or combat between two units, or of one's morale test."""
    call = Invocation.of(context)
    supposing = Supposing(column=column or (), disordered=disordered or ())
    found = call.campaign.empire_modifiers(
        test, units, call.at, countered=countered, flank=flank, supposing=supposing
    )

    def show(screen: Screen) -> None:
        for side in found:
            screen.line(f"{side.unit}: {side.total:+}", "strong")
            for cause, value in side.modifiers.items():
                screen.line(f"  {value:+} {cause}")

    return Reply({"units": found}, show)
