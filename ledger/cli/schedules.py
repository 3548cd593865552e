"""`schedule webhook` and `schedule run`."""

import logging
import signal
import sys
from collections.abc import Sequence
from getpass import getpass
from pathlib import Path
from typing import Annotated

import typer
from pydantic import Field

from ledger import campaign, scheduler
from ledger.cli.invocation import Invocation, Reply, Tool, saying
from ledger.questions.event_lines import tell_briefly
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import command_line, listed, say

_LONGEST_LINE = 1_000


class SetWebhook(Tool):
    """Keep a Discord webhook's address on this computer. It is read from standard input."""

    kind = "schedule webhook"
    positional = ("name",)

    name: Annotated[str, doc("The schedule.")]
    test: Annotated[bool, doc("Send a test post to the one that it has.")] = False
    forget: Annotated[bool, doc("Forget its address.")] = False

    def run(self, call: Invocation) -> Reply:
        if self.test and self.forget:
            raise typer.BadParameter(say("Give {--test} or {--forget}, not both."))
        own = call.campaign
        if self.test:
            own.send_test_post(self.name)
            done = say("The test was posted.")
        elif self.forget:
            own.set_webhook(self.name, None)
            done = say("This computer keeps no webhook for {name}.", self.name)
        else:
            # An argument would stay in the shell's history.
            typed = (
                getpass(say("Its address: "))
                if sys.stdin.isatty()
                else sys.stdin.readline(_LONGEST_LINE)
            )
            own.set_webhook(self.name, typed)
            done = say(
                "Saved. {schedule_webhook} sends a test post.",
                command_line(f"schedule webhook {self.name} --test"),
            )
        return saying({"schedule": self.name, "done": True}, done)


class RunSchedules(Tool):
    """Apply each tick exactly once, until stopped by Ctrl-C or a signal."""

    kind = "schedule run"
    positional = ("campaigns",)
    # Each tick is its own key.
    shared = ("why", "dry_run")

    campaigns: Annotated[
        Sequence[str], doc("By default, the one campaign in use.", "CAMPAIGN")
    ] = ()
    once: Annotated[bool, doc("Apply what is due, and exit.")] = False
    poll: Annotated[float, Field(ge=0.05, le=1800), doc("How often to look.", "SECONDS")] = (
        limits.POLL_SECONDS
    )
    keep_backups: Annotated[int, Field(ge=0), doc("Backups to keep; 0 makes none.")] = (
        limits.KEPT_BACKUPS
    )
    backup_folder: Annotated[Path | None, doc("Where the backups go.", "FOLDER")] = None

    def run(self, call: Invocation) -> Reply:
        dry_run = call.how.get("dry_run", False)
        if dry_run and not self.once:
            raise typer.BadParameter(say("{--dry-run} goes with {--once}."))
        options = scheduler.passes.RunOptions(
            keep_backups=self.keep_backups,
            backup_folder=self.backup_folder,
            why=call.how.get("why"),
            dry_run=dry_run,
        )
        worker = campaign.worker.Worker(self.campaigns or [call.location], options)
        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if number := getattr(signal, name, None):
                before = signal.signal(number, lambda *_: worker.stop())
                call.resources.callback(signal.signal, number, before)
        if self.once:
            return _passes_reply(worker.run_once(), dry_run)
        if not self.campaigns:
            # A wrong name should be an error now, not a line in a log that nobody reads.
            call.campaign.close()
        logging.basicConfig(stream=sys.stderr, format="%(asctime)s %(levelname)s %(message)s")
        logging.getLogger("warledger").setLevel(logging.INFO)
        # It warns whenever a pass outlasts a poll, which a long catch-up is meant to.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        worker.serve(self.poll)
        return saying({"stopped": True})


def _passes_reply(passes: "list[scheduler.passes.Pass]", dry_run: bool) -> Reply:
    if len(passes) == 1 and passes[0].error:
        raise Refused(passes[0].error)
    runs = [run for done in passes for run in done.runs]

    def show(out: Layout) -> None:
        for done in passes:
            lead = say("{campaign}: ", done.campaign) if len(passes) > 1 else ""
            for each in (run for run in done.runs if run.entry):
                tell_briefly(out, each.events)
                out.line(lead + each.summary(), "alarm" if each.halted else "plain")
            for name in done.waiting:
                out.line(
                    say("{lead}{name} has halted, and waits for {`schedule resume`}.", lead, name),
                    "alarm",
                )
            for reason in done.held_up:
                out.line(lead + reason, "alarm")
            if done.missing_orders:
                out.line(
                    say(
                        "{lead}The turn waits for the orders of {missing_orders}.",
                        *(lead, listed(done.missing_orders)),
                    )
                )
            elif not (done.runs or done.error or done.waiting or done.held_up):
                out.line(say("{lead}Nothing is due.", lead))
        if dry_run:
            out.line(say("A dry run: nothing was written."), "faint")

    errors = [
        say("{campaign}: {error}", done.campaign, error) for done in passes for error in done.errors
    ]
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
                "held_up": done.held_up,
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
