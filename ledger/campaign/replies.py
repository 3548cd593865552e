"""An answer as it leaves, which is the same on the command line and over HTTP."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ledger.campaign import Campaign
from ledger.engine.records import MAIN
from ledger.questions.lookout import Lookout
from ledger.rules.layout import Layout
from ledger.rules.question import A, Answerable
from ledger.values.documents import as_dict
from ledger.values.messages import say
from projections.visibility import GM, Viewer


@dataclass(frozen=True)
class Reply:
    document: object
    show: Callable[[Layout], None]
    exit_code: int = 0
    warnings: Sequence[str] = ()
    # Whether nothing may be added to what it shows, as with CSV.
    for_programs: bool = False
    # The timeline that it is of, if that is worth saying.
    timeline: str | None = None


def reply_to(
    campaign: Campaign,
    question: Answerable[Lookout, Any],
    at: str | None,
    viewer: Viewer = GM,
    **options: Any,
) -> Reply:
    return reply_with(campaign, question, campaign.ask(question, at, viewer, **options), at, viewer)


def reply_with(
    campaign: Campaign,
    question: Answerable[Lookout, A],
    answer: A,
    at: str | None,
    viewer: Viewer = GM,
) -> Reply:
    warnings = [*question.warnings(answer)]
    if question.minds_schedules and viewer.is_gm and not at:
        warnings += campaign.schedule_warnings()
    reply = Reply(
        as_dict(question.document(answer)),
        lambda out: question.lay_out(answer, out),
        exit_code=int(question.finds_fault(answer)),
        warnings=warnings,
        for_programs=question.printed_as() == "verbatim",
    )
    return with_its_timeline(reply, campaign, at) if question.dated and viewer.is_gm else reply


def with_its_timeline(reply: Reply, campaign: Campaign, at: str | None) -> Reply:
    timeline, warnings = campaign.timeline_of(at), [*reply.warnings]
    if at and campaign.corrected_since(at):
        warnings.append(
            say(
                "The past has changed since that tag. {--at} {timeline}@{at} shows it now.",
                *(timeline, at),
            )
        )
    return replace(
        reply,
        document={"timeline": timeline} | as_dict(reply.document),
        warnings=warnings,
        timeline=None if timeline == MAIN else timeline,
    )
