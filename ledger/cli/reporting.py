"""`report`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, ClassVar

import typer

from ledger.campaign.reports import Coverage
from ledger.cli.documents import as_dict
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import flag, option
from ledger.cli.receipts import closing_line, receipt_document
from ledger.cli.screen import Screen
from ledger.engine.receipts import Receipt
from ledger.reports.markups import Report
from ledger.reports.story_parts import EXTENSIONS, Format
from ledger.values.errors import Refused
from ledger.values.paths import make_folder, require_new, whole_file

reporting = typer.Typer()

_BY_EXTENSION: dict[str, Format] = {".html": "html", ".htm": "html", ".bbcode": "bbcode"}

# By the file that each goes to. One that is printed has none.
Reports = dict[Path | None, Report]


class Publishing(Reading):
    """It reads, but may tag what it has read."""

    shared: ClassVar[tuple[str, ...]] = ("at", "why", "dry_run", "once_key", "json")


def _composed(
    make: Callable[[Coverage, Format, str | None], Report],
    coverage: Coverage,
    form: Format,
    output: Path | None,
    at: str | None,
) -> Reports:
    return {output: make(coverage, form, at)}


def _all_composed(
    make: Callable[[Coverage, Format, str | None], dict[str, Report]],
    coverage: Coverage,
    form: Format,
    folder: Path,
    at: str | None,
) -> Reports:
    found = make(coverage, form, at)
    return {folder / f"{name}.{EXTENSIONS[form]}": each for name, each in found.items()}


def _published(
    call: Invocation, tag: str, coverage: Coverage, compose: Callable[[str | None], Reports]
) -> tuple[Reports, Receipt]:
    """Whatever can be refused is refused before the tag is written."""
    publish = partial(call.campaign.publish, tag, coverage, call.at)
    trial = publish(**call.how | {"dry_run": True})
    if trial.repeated:
        return compose(tag), trial
    found = compose(call.at)
    for path in filter(None, found):
        require_new(path)
        if len(found) > 1:
            require_new(path.with_suffix(".png"))
    if call.how["dry_run"]:
        return found, trial
    receipt = publish(**call.how)
    # Another writer may have moved the head meanwhile, and the files must match the tag.
    return compose(tag), receipt


def _save(
    call: Invocation, found: Reports, maps: dict[Path, bytes], folder: Path | None, *, again: bool
) -> None:
    """When a key is repeated, only the files that the first try did not finish are written."""
    texts = {path: f"{each.text}\n".encode() for path, each in found.items() if path}
    files = {
        path: content
        for path, content in (texts | maps).items()
        if not (again and path.is_file() and path.read_bytes() == content)
    }
    for path in files:
        require_new(path)
    if call.how["dry_run"]:
        return
    if folder:
        make_folder(folder)
    for path, content in files.items():
        with whole_file(path) as unfinished:
            unfinished.write_bytes(content)
        call.written_file = path


def _reply(
    call: Invocation, found: Reports, maps: list[Path], receipt: Receipt | None, everyone: bool
) -> Reply:
    listing = [as_dict(each) | {"path": path and str(path)} for path, each in found.items()]
    document = {"reports": listing, "maps": list(map(str, maps))} if everyone else listing[0]
    wrote = "Would write" if call.how["dry_run"] else "Wrote"

    def show(screen: Screen) -> None:
        if None in found:
            for line in found[None].text.split("\n"):
                screen.line(line)
            return
        for path, each in found.items():
            whose = f", for {each.reader}," * everyone
            done = "Kept" if receipt and receipt.repeated and not call.written_file else wrote
            screen.line(f"{done} {each.title}{whose} {'in' if done == 'Kept' else 'to'} {path}.")
        if maps:
            screen.line("Each has its map beside it, as a PNG of the same name.")
        if receipt:
            screen.line(closing_line(receipt), "faint")

    # What is printed is the report alone, so what became of the tag is said beside it.
    aside = receipt and None in found and (receipt.dry_run or receipt.repeated)
    warnings = [closing_line(receipt)] if receipt and aside else []
    document = (receipt_document(receipt) if receipt else {}) | document
    return Reply(document, show, warnings=warnings, for_programs=True)


@reporting.command(cls=Publishing)
def report(
    context: typer.Context,
    faction: Annotated[str | None, option("FACTION", "What it may see.", "--faction")] = None,
    public: Annotated[bool, flag("--public", "What everyone may see.")] = False,
    everyone: Annotated[
        bool, flag("--all", "The GM's, the public one and each faction's, into a folder.")
    ] = False,
    form: Annotated[
        Format | None, typer.Option("--format", help="By default, the output's, or markdown.")
    ] = None,
    month: Annotated[str | None, option("YEAR-MONTH", "By default, the latest.")] = None,
    turn: Annotated[int | None, option("YEAR", "A year, with its turn.")] = None,
    since: Annotated[str | None, option("DATE", "From this day on.", "--from")] = None,
    until: Annotated[str | None, option("DATE", "Up to this day.", "--to")] = None,
    output: Annotated[
        Path | None, option("PATH", "Write it to a new file, or with --all into a folder.")
    ] = None,
    publish: Annotated[
        str | None, option("TAG", "Tag it, so that --at TAG gives it again after any correction.")
    ] = None,
    errata: Annotated[
        str | None, option("TAG", "Only what has changed in the report published as this.")
    ] = None,
) -> Reply:
    """Tell a month, a turn or a span as a story: the GM's, a faction's or the public one."""
    call = Invocation.of(context)
    if publish is None and (call.how["why"] or call.how["key"]):
        raise Refused("--why and --key belong to the tag of a report. Add --publish TAG.")
    if publish is not None and errata is not None:
        raise Refused(
            "Errata are not published. To start afresh, publish the report under a new tag."
        )
    coverage = Coverage(
        faction=faction, public=public, month=month, turn=turn, since=since, until=until
    )
    if not everyone:
        form = form or _BY_EXTENSION.get(output.suffix.lower() if output else "", "markdown")
        one = call.campaign.report if errata is None else partial(call.campaign.errata, errata)
        compose = partial(_composed, one, coverage, form, output)
    elif output is None:
        raise Refused("--all writes a file for each reader. Add --output FOLDER.")
    elif output.exists() and not output.is_dir():
        raise Refused(f"{output} is a file, and --all needs a folder. Choose another path.")
    else:
        campaign = call.campaign
        every = campaign.all_reports if errata is None else partial(campaign.all_errata, errata)
        compose = partial(_all_composed, every, coverage, form or "markdown", output)
    found, receipt = (
        (compose(call.at), None)
        if publish is None
        else _published(call, publish, coverage, compose)
    )
    again, maps = bool(receipt and receipt.repeated), dict[Path, bytes]()
    if everyone and output and errata is None and form != "html":
        at = publish if receipt and not receipt.dry_run else call.at
        drawn = call.campaign.all_maps(coverage, at)
        maps = {output / f"{name}.png": png for name, png in drawn.items()}
    _save(call, found, maps, output if everyone else None, again=again)
    return _reply(call, found, list(maps), receipt, everyone)
