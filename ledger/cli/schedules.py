"""`schedule`."""

import logging
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from ledger import campaign, scheduler
from ledger.cli.declared import asking_for
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Plain, Ticking, Writing
from ledger.cli.options import NewName, argument, flag, option
from ledger.cli.receipts import said
from ledger.cli.screen import Screen
from ledger.cli.stories import tell_briefly
from ledger.scheduler.managing import SchedulePlan
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.wording import counted, listed

schedules = typer.Typer()


@schedules.command(cls=Writing)
@asking_for(SchedulePlan)
def add(context: typer.Context, plan: SchedulePlan) -> Reply:
    call = Invocation.of(context)
    receipt = call.campaign.add_schedule(plan, **call.how)
    due = f", with {counted(receipt.remarks['due'], 'tick')} due" if receipt.remarks["due"] else ""
    return said(
        receipt,
        f"Added the schedule {plan.name}{due}. It next ticks at {receipt.remarks['next']}, "
        "if `schedule run` is running.",
    )


@schedules.command(cls=Writing)
def pause(context: typer.Context, name: NewName) -> Reply:
    """Pause a schedule. Ticks that fall in the pause are never applied."""
    call = Invocation.of(context)
    return said(call.campaign.pause_schedule(name, **call.how), f"Paused {name}.")


@schedules.command(cls=Writing)
def resume(context: typer.Context, name: NewName) -> Reply:
    """Resume a paused or halted schedule."""
    call = Invocation.of(context)
    return said(call.campaign.resume_schedule(name, **call.how), f"Resumed {name}.")


@schedules.command(cls=Writing)
def remove(context: typer.Context, name: NewName) -> Reply:
    """Remove a schedule. What it did stays done."""
    call = Invocation.of(context)
    return said(call.campaign.remove_schedule(name, **call.how), f"Removed {name}.")


@schedules.command(cls=Writing)
def extend(
    context: typer.Context, name: NewName, by: Annotated[str, argument("INTERVAL")]
) -> Reply:
    """Move the deadline of this turn only, as by 3d."""
    call = Invocation.of(context)
    receipt = call.campaign.extend_schedule(name, by, **call.how)
    return said(receipt, str(scheduler.managing.TurnDeadline(**receipt.remarks["deadline"])))


@schedules.command("list", cls=Plain)
def list_schedules(
    context: typer.Context,
    runs: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="How many next and past runs.")
    ] = 3,
) -> Reply:
    """Show the schedules, with their next and past runs."""
    sheets = Invocation.of(context).campaign.schedules(ahead=runs)
    shown = scheduler.timing.shown_time

    def show(screen: Screen) -> None:
        if not sheets:
            screen.line("There are no schedules. `schedule add` makes one.")
        for sheet in sheets:
            title = f"{sheet.name} ({sheet.state}): {sheet.step} on {sheet.timeline}"
            screen.line(title, "alarm" if sheet.state == "halted" else "strong")
            screen.pairs(
                {
                    "When": f"{sheet.when} ({sheet.timezone})",
                    "Catches up": sheet.catch_up,
                    "Halts if short": sheet.stop_on_shortfall,
                    "Waits for orders": sheet.wait_for_orders,
                    "Webhook in": sheet.webhook_env,
                    "Due now": sheet.due,
                    "Next": list(map(shown, sheet.next_runs)),
                }
            )
            if sheet.deadline:
                screen.line(str(sheet.deadline))
            if sheet.past_runs:
                screen.table(
                    ("Was due", "Ran", "Outcome", "Ticks", "Game date", "Entry"),
                    (
                        (
                            shown(run.due),
                            shown(run.ran_at),
                            run.outcome,
                            run.ticks,
                            run.date,
                            str(run.entry),
                        )
                        for run in sheet.past_runs[-runs:]
                    ),
                )
            for failure in sheet.failed_posts[-runs:]:
                screen.line(f"{shown(failure.failed_at)}: {failure.cause}", "warning")

    return Reply({"schedules": sheets}, show)


@schedules.command(cls=Ticking)
def run(
    context: typer.Context,
    campaigns: Annotated[
        list[str] | None, argument("[CAMPAIGN]...", "By default, the one campaign in use.")
    ] = None,
    once: Annotated[bool, flag("--once", "Apply what is due, and exit.")] = False,
    poll: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.05, max=1800, help="How often to look.")
    ] = limits.POLL_SECONDS,
    keep_backups: Annotated[
        int, typer.Option(metavar="N", min=0, help="Backups to keep; 0 makes none.")
    ] = limits.KEPT_BACKUPS,
    backup_folder: Annotated[Path | None, option("FOLDER", "Where the backups go.")] = None,
) -> Reply:
    """Apply each tick exactly once, until stopped by Ctrl-C or a signal."""
    call = Invocation.of(context)
    dry_run = call.how.get("dry_run", False)
    if dry_run and not once:
        raise typer.BadParameter("--dry-run goes with --once.")
    options = scheduler.passes.RunOptions(
        keep_backups=keep_backups,
        backup_folder=backup_folder,
        why=call.how.get("why"),
        dry_run=dry_run,
    )
    worker = campaign.worker.Worker(campaigns or [call.location], options)
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            before = signal.signal(number, lambda *_: worker.stop())
            call.resources.callback(signal.signal, number, before)
    if once:
        return _passes_reply(worker.run_once(), dry_run)
    if not campaigns:
        # A wrong name should be an error now, not a line in a log that nobody reads.
        call.campaign.close()
    logging.basicConfig(stream=sys.stderr, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("warledger").setLevel(logging.INFO)
    # It warns whenever a pass outlasts a poll, which a long catch-up is meant to.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    worker.serve(poll)
    return Reply({"stopped": True}, lambda screen: None)


def _passes_reply(passes: "list[scheduler.passes.Pass]", dry_run: bool) -> Reply:
    if len(passes) == 1 and passes[0].error:
        raise Refused(passes[0].error)
    runs = [run for done in passes for run in done.runs]

    def show(screen: Screen) -> None:
        for done in passes:
            lead = f"{done.campaign}: " if len(passes) > 1 else ""
            for each in (run for run in done.runs if run.entry):
                tell_briefly(screen, each.events)
                screen.line(lead + each.summary(), "alarm" if each.halted else "plain")
            for name in done.waiting:
                screen.line(f"{lead}{name} has halted, and waits for `schedule resume`.", "alarm")
            if done.missing_orders:
                screen.line(
                    f"{lead}The turn waits for the orders of {listed(done.missing_orders)}."
                )
            elif not (done.runs or done.error or done.waiting):
                screen.line(f"{lead}Nothing is due.")
        if dry_run:
            screen.line("A dry run: nothing was written.", "faint")

    errors = [f"{done.campaign}: {error}" for done in passes for error in done.errors]
    document = {
        "entry": None
        if dry_run
        else next((run.entry for run in reversed(runs) if run.entry), None),
        "dry_run": dry_run,
        "ticks": sum(run.ticks for run in runs),
        "events": [happening for run in runs for happening in run.events],
        "errors": errors,
        "campaigns": [
            {
                "campaign": done.campaign,
                "backup": done.backup,
                "waiting": done.waiting,
                "missing_orders": done.missing_orders,
                "runs": [{**vars(run), "events": len(run.events)} for run in done.runs],
            }
            for done in passes
        ],
    }
    warnings = errors + [warning for done in passes for warning in done.warnings]
    # Exit 1 promises that nothing was written.
    written = not dry_run and any(run.entry or run.unconfirmed for run in runs)
    exit_code = 0 if not errors else 3 if written else 1
    return Reply(document, show, exit_code=exit_code, warnings=warnings)
