"""`correct`, and what it shares with `timeline merge`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Writing
from ledger.cli.options import Everything, argument, assignments, flag, option
from ledger.cli.receipts import receipt_reply
from ledger.cli.screen import Screen
from ledger.cli.scripts import parse_game_command
from ledger.cli.stories import MOST_LINES
from ledger.cli.tables import show_differences
from ledger.engine.conflicts import NoLongerPossible
from ledger.engine.corrections import Correction
from ledger.engine.receipts import Receipt
from ledger.reports.differences import Difference, Differences
from ledger.rules.command import Changes, Remarks
from ledger.values.errors import Refused
from ledger.values.wording import counted, listed

correcting = typer.Typer()

AlsoDrop = Annotated[list[int] | None, option("ENTRY", "Drop another entry too.")]
AlsoAmend = Annotated[list[str] | None, option("ENTRY:FIELD=VALUE", "Change another entry too.")]
KeepOutcomes = Annotated[
    bool, flag("--keep-outcomes", "Work out the books again, and leave the war as it was.")
]
DropConflicts = Annotated[
    bool, flag("--drop-conflicts", "Drop every command that is no longer possible.")
]
_OF_AN_ENTRY = re.compile(r"([0-9]{1,19}):(.+)", re.DOTALL)


def amendments(texts: list[str]) -> dict[int, Changes]:
    by_entry: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
    for text in texts:
        if not (found := _OF_AN_ENTRY.fullmatch(text)):
            raise Refused(f'Write --also-amend ENTRY:FIELD=VALUE, not "{text}".')
        by_entry[int(found[1])] += assignments([found[2]])
    return dict(by_entry)


def _outcome_lines(remarks: Remarks) -> Iterator[str]:
    """Those that were published come first, so that no limit hides them."""
    for each in sorted(remarks["changed_outcomes"], key=lambda each: not each["published"]):
        was, now = each["was"], each["now"]
        text = f"{was} Now: {now}" if was and now else f"No longer: {was}" if was else f"New: {now}"
        told = f" Published in {listed(each['published'])}." if each["published"] else ""
        yield f"{each['date']} {'!' if told else ' '} {text}{told}"


def _show(screen: Screen, title: str | None, lines: list[str], most: int | None) -> None:
    if title and lines:
        screen.line(title, "strong")
    for line in lines[:most]:
        screen.line(line, "alarm")
    if most and len(lines) > most:
        screen.line(f"... and {len(lines) - most:,} more: add --all.", "alarm")


def _show_changes(screen: Screen, receipt: Receipt, most: int | None) -> None:
    # The answer to a key that an earlier release used has none of these.
    remarks = {"changed_outcomes": [], "conflicts": [], "cuts": [], "kept": [], **receipt.remarks}
    outcomes = list(_outcome_lines(remarks))
    advice = "" if remarks["kept"] else " --keep-outcomes keeps those of later entries."
    _show(screen, f"This changes {counted(len(outcomes), 'outcome')}.{advice}", outcomes, most)
    dropped = [f"Entry {c['entry']} ({c['command']}): {c['reason']}." for c in remarks["conflicts"]]
    _show(screen, "Dropped, as no longer possible:", dropped, None)
    if remarks["kept"]:
        screen.line(
            f"The outcomes of {counted(len(remarks['kept']), 'entry', 'entries')} are kept."
        )
    _show(screen, None, [f"{cut['date']} {cut['text']}" for cut in remarks["cuts"]], most)
    told = {each[when] for each in remarks["changed_outcomes"] for when in ("was", "now")}
    others = [each for each in remarks["consequences"] if each.partition(": ")[2] not in told]
    _show(screen, None, others, most)
    differences = Differences(
        **{
            kind: [Difference(**each) for each in found]
            for kind, found in remarks["differences"].items()
        }
    )
    if not show_differences(screen, differences, "Was", "Now", most):
        screen.line("Today's units, treasuries and regions are as they were.")
    if not receipt.dry_run:
        decided = sum(new is not None for new in remarks["renumbered"].values())
        screen.line(
            f"{counted(decided, 'entry', 'entries')} decided again. `undo` takes this back, "
            f"and --at {remarks['left']} shows the old line."
        )


def changing_the_past(
    call: Invocation,
    change: Callable[[], Receipt],
    headline: Callable[[Receipt], str],
    everything: bool,
) -> Reply:
    try:
        receipt = change()
    except NoLongerPossible as error:
        if not call.json or call.script_folder:
            raise
        return Reply(error.document(), lambda screen: None, exit_code=1, warnings=[str(error)])

    def tell(screen: Screen) -> None:
        changed = receipt.remarks["head"] != receipt.remarks["left"]
        screen.line(headline(receipt), "strong" if changed else "plain")
        if changed:
            _show_changes(screen, receipt, None if everything else MOST_LINES)

    return receipt_reply(receipt, tell)


def _headline(receipt: Receipt) -> str:
    lead = "Correction" if receipt.remarks["entries"] else "There is nothing to correct"
    return f"{lead}: {receipt.remarks['change']}."


@correcting.command(cls=Writing)
def correct(
    context: typer.Context,
    entry: Annotated[str, argument("ENTRY", "With --insert, any point.")],
    changes: Annotated[list[str] | None, argument("[FIELD=VALUE]...")] = None,
    drop: Annotated[bool, flag("--drop", "The entry should never have been.")] = False,
    insert: Annotated[str | None, option("COMMAND", "A forgotten command, to follow it.")] = None,
    also_drop: AlsoDrop = None,
    also_amend: AlsoAmend = None,
    keep_outcomes: KeepOutcomes = False,
    drop_conflicts: DropConflicts = False,
    everything: Everything = False,
) -> Reply:
    """Fix the past, and play on from there with the same dice.

    FIELD is spelt like the command's flag: men=500, loss=Pikes=20, or for one row of an import
    Pikes.men=500. An empty VALUE brings back the default. 7:men=20 changes entry 7 as well.
    """
    call, own = Invocation.of(context), changes or []
    if (first := _OF_AN_ENTRY.fullmatch(entry)) and "=" in entry:
        entry, own = first[1], [first[2], *own]
    others = [text for text in own if _OF_AN_ENTRY.fullmatch(text)]
    correction = Correction(
        at=entry,
        changes=assignments(text for text in own if text not in others),
        drop=drop,
        insert=None if insert is None else parse_game_command(context, insert),
        also_drop=also_drop or (),
        also_amend=amendments([*others, *(also_amend or [])]),
        keep_outcomes=keep_outcomes,
        drop_conflicts=drop_conflicts,
    )
    return changing_the_past(
        call, lambda: call.campaign.correct(correction, **call.how), _headline, everything
    )
