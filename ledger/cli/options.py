"""Arguments and flags that several commands have."""

from collections.abc import Iterable
from typing import Annotated, Any

import typer

from ledger.cli.completion import Offers, completing
from ledger.rules.command import split_pair
from ledger.values.errors import Refused


def argument(metavar: str, help_text: str | None = None, *, offers: Offers = None) -> Any:
    completion = completing(offers or metavar)
    return typer.Argument(
        metavar=metavar, help=help_text, show_default=False, autocompletion=completion
    )


def option(metavar: str, help_text: str, *names: str, offers: Offers = None) -> Any:
    completion = completing(offers or metavar)
    return typer.Option(*names, metavar=metavar, help=help_text, autocompletion=completion)


def flag(name: str, help_text: str) -> Any:
    return typer.Option(name, help=help_text)


NewName = Annotated[str, argument("NAME")]
FactionName = Annotated[str, argument("FACTION")]
ArmyName = Annotated[str, argument("ARMY")]
RegionName = Annotated[str, argument("REGION")]
OptionalUnit = Annotated[str | None, argument("UNIT")]
UnitId = Annotated[int | None, option("N", "The unit with this id, living or not.", "--id")]
Everything = Annotated[bool, flag("--all", "Show every line, however many there are.")]


def unit_reference(name: str | None, unit_id: int | None) -> int | str:
    if name is not None and unit_id is None:
        return name
    if unit_id is not None and name is None:
        return unit_id
    raise typer.BadParameter("give either a unit's name or its --id.")


def assignments(texts: Iterable[str]) -> list[tuple[str, str]]:
    """FIELD=VALUE, where the value may itself hold an equals sign."""
    pairs = [text.partition("=") for text in texts]
    for field, equals, value in pairs:
        if not (field and equals):
            raise Refused(f'Write FIELD=VALUE, not "{field}{equals}{value}".')
    return [(field, value) for field, _, value in pairs]


def named_values(texts: Iterable[str] | None, form: str) -> list[tuple[str, Any]]:
    """NAME=VALUE pairs, whose values their command then reads."""
    return [split_pair(text, form) for text in texts or ()]


PublicUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", envvar="WARLEDGER_PUBLIC_URL", help="The address that players reach it at."
    ),
]
