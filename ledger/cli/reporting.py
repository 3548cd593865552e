"""`report`."""

from pathlib import Path
from typing import Annotated

import typer

from ledger.campaign.reports import Coverage
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import flag, option
from ledger.cli.screen import Screen
from ledger.reports.story_parts import Format
from ledger.values.paths import require_new, whole_file

reporting = typer.Typer()

_BY_EXTENSION: dict[str, Format] = {".html": "html", ".htm": "html", ".bbcode": "bbcode"}


@reporting.command(cls=Reading)
def report(
    context: typer.Context,
    faction: Annotated[str | None, option("FACTION", "What it may see.", "--faction")] = None,
    public: Annotated[bool, flag("--public", "What everyone may see.")] = False,
    form: Annotated[
        Format | None, typer.Option("--format", help="By default, the output's, or markdown.")
    ] = None,
    month: Annotated[str | None, option("YEAR-MONTH", "By default, the latest.")] = None,
    turn: Annotated[int | None, option("YEAR", "A year, with its turn.")] = None,
    since: Annotated[str | None, option("DATE", "From this day on.", "--from")] = None,
    until: Annotated[str | None, option("DATE", "Up to this day.", "--to")] = None,
    output: Annotated[Path | None, option("PATH", "Write it to a new file.")] = None,
    publish: Annotated[
        str | None, option("TAG", "Tag it, so that --at TAG gives it again after any correction.")
    ] = None,
) -> Reply:
    """Tell a month, a turn or a span as a story: the GM's, a faction's or the public one."""
    call = Invocation.of(context)
    form = form or _BY_EXTENSION.get(output.suffix.lower() if output else "", "markdown")
    coverage = Coverage(
        faction=faction, public=public, month=month, turn=turn, since=since, until=until
    )
    found = call.campaign.report(coverage, form, call.at)
    if output:
        require_new(output)
    if publish:
        call.campaign.publish(publish, coverage, call.at)
        found = call.campaign.report(coverage, form, publish)
    if output:
        with whole_file(output) as partial:
            partial.write_text(f"{found.text}\n", encoding="utf-8")
        call.written_file = output

    def show(screen: Screen) -> None:
        for line in [f"Wrote {found.title} to {output}."] if output else found.text.split("\n"):
            screen.line(line)

    return Reply(found, show, for_programs=True)
