"""The questions that take more than the engine: `agenda`, `report`, `verify`, `players list`."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, Literal

from ledger import stories
from ledger.campaign import Campaign
from ledger.campaign.agenda import Task
from ledger.campaign.players import PlayerList
from ledger.campaign.reports import Coverage
from ledger.engine.verification import Verdict
from ledger.questions.lookout import CoreQuestion, ForFaction, ForPublic, Lookout
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.stories.parts import Format
from ledger.values.documents import as_dict
from ledger.values.errors import Refused
from ledger.values.messages import joined, say
from ledger.values.wording import counted
from projections.visibility import GM, Viewer


def _campaign(vantage: Lookout) -> Campaign:
    assert isinstance(vantage.campaign, Campaign)
    return vantage.campaign


def size_of(entries: int, events: int) -> str:
    return say(
        "{entries} and {events}",
        counted(entries, "entry", "entries"),
        counted(events, "event", "events"),
    )


class ShowAgenda(CoreQuestion[list[Task]]):
    """List what waits for you: publishing, sheets, answers and paydays."""

    kind = "agenda"
    dated = False
    listed_as = "tasks"

    def answer(self, vantage: Lookout) -> list[Task]:
        return _campaign(vantage).agenda()

    def lay_out(self, answer: list[Task], out: Layout) -> None:
        ways = {
            "publish": say("See {`players publish`}."),
            "sheets": say("See {`turn status`}."),
            "special": say("See {`orders answer`}."),
            "letter": say("See {`letter list`}."),
            "payday": say("See {`forecast`}."),
        }
        for task in answer:
            out.paragraph(joined([task.text, ways[task.kind]]))
        if not answer:
            out.line(say("Nothing waits for you."))


class ShowReport(CoreQuestion["stories.markups.Report"]):
    """Tell a month, a turn or a span as a story: the GM's, a faction's or the public one."""

    kind = "report"
    for_readers = True

    faction: ForFaction = None
    public: ForPublic = False
    format: Annotated[Format | None, doc("By default, the output's, or markdown.")] = None
    month: Annotated[str | None, doc("By default, the latest.", "YEAR-MONTH")] = None
    turn: Annotated[int | None, doc("A year, with its turn.", "YEAR")] = None
    from_: Annotated[str | None, doc("From this day on.", "DATE")] = None
    to: Annotated[str | None, doc("Up to this day.", "DATE")] = None
    errata: Annotated[
        str | None, doc("Only what has changed in the report published as this.", "TAG")
    ] = None

    def coverage(self, viewer: Viewer = GM) -> Coverage:
        whose: dict[str, Any] = {"faction": self.faction, "public": self.public}
        if not viewer.is_gm:
            if self.faction is not None or self.public or self.errata is not None:
                raise Refused(say("Only the GM chooses {--faction}, {--public} or {--errata}."))
            whose = {"faction": viewer.faction, "public": not viewer.faction}
        return Coverage(month=self.month, turn=self.turn, since=self.from_, until=self.to, **whose)

    def answer(self, vantage: Lookout) -> "stories.markups.Report":
        campaign = _campaign(vantage)
        tell = campaign.report if self.errata is None else partial(campaign.errata, self.errata)
        return tell(self.coverage(vantage.viewer), self.format or "markdown", vantage.at)

    def printed_as(self) -> Literal["verbatim"]:
        return "verbatim"

    def document(self, answer: "stories.markups.Report") -> dict[str, Any]:
        return as_dict(answer) | {"path": None}

    def lay_out(self, answer: "stories.markups.Report", out: Layout) -> None:
        for line in answer.text.split("\n"):
            out.line(line)


class Verify(CoreQuestion[Verdict]):
    """Check the log's hashes, and the caches against the log."""

    kind = "verify"
    dated = False

    def answer(self, vantage: Lookout) -> Verdict:
        return _campaign(vantage).verify()

    def finds_fault(self, answer: Verdict) -> bool:
        return not answer.ok

    def warnings(self, answer: Verdict) -> Iterable[str]:
        return answer.warnings

    def lay_out(self, answer: Verdict, out: Layout) -> None:
        if answer.ok:
            out.line(
                say("All is well: {size} are as written.", size_of(answer.entries, answer.events))
            )
            out.line(say("The last hash is {hash}.", answer.hash), "faint")
        for problem in answer.problems:
            out.line(problem, "alarm")


class ListLinks(CoreQuestion[PlayerList]):
    """List the links that work, and say what they show."""

    kind = "players list"
    dated = False

    def answer(self, vantage: Lookout) -> PlayerList:
        return _campaign(vantage).players()

    def lay_out(self, answer: PlayerList, out: Layout) -> None:
        if answer.links:
            rows = [
                (
                    each.faction or say("Spectators"),
                    each.invited_at[:10],
                    each.language,
                    "" if each.seated else say("not published yet"),
                )
                for each in answer.links
            ]
            out.table([say("Link for"), say("Invited"), say("Language"), ""], rows)
        else:
            out.line(say("Nobody has a link. Make one with {`players invite`}."))
        if answer.published:
            seen = say("Players see {timeline} as of {date}.", answer.timeline, answer.published)
            behind = say("It has moved since: {`players publish`} shows them.")
            out.line(joined([seen, behind]) if answer.behind else seen)
