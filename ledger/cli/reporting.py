"""`report`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from ledger.campaign import Campaign
from ledger.campaign.asking import ShowReport
from ledger.campaign.receipts import closing_line, receipt_document
from ledger.campaign.replies import with_its_timeline
from ledger.campaign.reports import Coverage
from ledger.cli.invocation import WRITING, Invocation, Reply, Tool
from ledger.engine.receipts import Receipt
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.stories.markups import Report
from ledger.stories.parts import EXTENSIONS, Format
from ledger.values.documents import as_dict
from ledger.values.errors import Refused
from ledger.values.messages import say, template
from ledger.values.paths import make_folder, require_new, whole_file

_BY_EXTENSION: dict[str, Format] = {".html": "html", ".htm": "html", ".bbcode": "bbcode"}

# By the file that each goes to. One that is printed has none.
Reports = dict[Path | None, Report]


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
    if call.how.get("dry_run"):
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
    if call.how.get("dry_run"):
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
    done = template("Wrote {report} to {path}.")
    if receipt and receipt.repeated and not call.written_file:
        done = template("Kept {report} in {path}.")
    elif call.how.get("dry_run"):
        done = template("Would write {report} to {path}.")

    def show(out: Layout) -> None:
        if None in found:
            for line in found[None].text.split("\n"):
                out.line(line)
            return
        for path, each in found.items():
            report = (
                say("{title}, for {reader},", each.title, each.reader) if everyone else each.title
            )
            out.line(say(done, report, path))
        if maps:
            out.line(say("Each has its map beside it, as a PNG of the same name."))
        if receipt:
            out.line(closing_line(receipt), "faint")

    # What is printed is the report alone, so what became of the tag is said beside it.
    aside = receipt and None in found and (receipt.dry_run or receipt.repeated)
    warnings = [closing_line(receipt)] if receipt and aside else []
    document = (receipt_document(receipt) if receipt else {}) | document
    return Reply(document, show, warnings=warnings, for_programs=True)


class WriteReport(ShowReport, Tool):
    __doc__ = ShowReport.__doc__

    kind = "report"
    shared = ("at", *WRITING)
    scriptable = True

    all_: Annotated[bool, doc("The GM's, the public one and each faction's, into a folder.")] = (
        False
    )
    output: Annotated[
        Path | None, doc("Write it to a new file, or with --all into a folder.", "PATH")
    ] = None
    publish: Annotated[
        str | None, doc("Tag it, so that --at TAG gives it again after any correction.", "TAG")
    ] = None

    def _composed(self, campaign: Campaign, at: str | None) -> Reports:
        output, errata = self.output, self.errata
        if not self.all_:
            form = self.format or _BY_EXTENSION.get(output.suffix.lower() if output else "")
            question = self.model_copy(update={"format": form})
            return {output: campaign.ask(question, at)}
        if output is None:
            raise Refused(
                say("{--all} writes a file for each reader."), say("Add {--output FOLDER}.")
            )
        if output.exists() and not output.is_dir():
            raise Refused(
                say("{output} is a file, and {--all} needs a folder.", output),
                say("Choose another path."),
            )
        every = campaign.all_reports if errata is None else partial(campaign.all_errata, errata)
        found = every(self.coverage(), form := self.format or "markdown", at)
        return {output / f"{name}.{EXTENSIONS[form]}": each for name, each in found.items()}

    def run(self, call: Invocation) -> Reply:
        everyone, output, publish, errata = self.all_, self.output, self.publish, self.errata
        if publish is None and (call.how.get("why") or call.how.get("key")):
            raise Refused(
                say("{--why} and {--key} belong to the tag of a report."),
                say("Add {--publish TAG}."),
            )
        if publish is not None and errata is not None:
            raise Refused(
                say("Errata are not published."),
                say("To start afresh, publish the report under a new tag."),
            )
        coverage, compose = self.coverage(), partial(self._composed, call.campaign)
        found, receipt = (
            (compose(call.at), None)
            if publish is None
            else _published(call, publish, coverage, compose)
        )
        again, maps = bool(receipt and receipt.repeated), dict[Path, bytes]()
        if everyone and output and errata is None and self.format != "html":
            at = publish if receipt and not receipt.dry_run else call.at
            drawn = call.campaign.all_maps(coverage, at)
            maps = {output / f"{name}.png": png for name, png in drawn.items()}
        _save(call, found, maps, output if everyone else None, again=again)
        return with_its_timeline(
            _reply(call, found, list(maps), receipt, everyone), call.campaign, call.at
        )
