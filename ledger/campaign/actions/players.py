"""Players' links, and what is published to them."""

from dataclasses import replace
from typing import Annotated

from ledger import corrections
from ledger.campaign import Campaign
from ledger.campaign.actions.action import Action
from ledger.campaign.kept_sheets import Act, ending_a_link
from ledger.campaign.receipts import receipt_reply, said
from ledger.campaign.replies import Reply
from ledger.engine import links, publications
from ledger.engine.engine import Engine
from ledger.engine.receipts import How, Receipt
from ledger.engine.writer import EntryWriter, Written
from ledger.rules.fields import ALanguage, doc, from_environment
from ledger.rules.layout import Layout
from ledger.rules.references import FactionRef
from ledger.values.addresses import door_for, origin_of
from ledger.values.errors import Refused
from ledger.values.messages import joined, say

PublicUrl = Annotated[
    str | None,
    from_environment("The address that players reach it at.", "URL", "WARLEDGER_PUBLIC_URL"),
]


class _OfALink(Action):
    positional = ("faction",)

    faction: Annotated[FactionRef | None, doc("Whose link it is.")] = None
    public: Annotated[bool, doc("The spectators' link.")] = False
    withdraw: Annotated[bool, doc("Withdraw the sheet that the last player has in.")] = False

    def _write(self, engine: Engine, act: Act, how: How) -> Receipt:
        minded = ending_a_link(engine, self.faction, act, self.withdraw)
        return engine.write(self._request(), minded, **how)

    def _request(self) -> object:
        if (self.faction is None) != self.public:
            raise Refused(say("Name a faction, or give {--public} for the spectators."))
        return self.kind, self.faction, *["withdraw"] * self.withdraw


class Invite(_OfALink):
    """Make a faction's link, in place of any earlier one. It is shown only this once."""

    kind = "players invite"
    labels = {"public": "Spectators"}

    public_url: PublicUrl = None
    language: Annotated[
        ALanguage | None, doc("Of its pages. By default, the campaign's.", "LANGUAGE")
    ] = None

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        origin, token = origin_of(self.public_url) if self.public_url else "", links.new_token()
        receipt = self._write(
            engine,
            lambda writer: links.invite(engine, writer, self.faction, token, self.language),
            how,
        )
        made = not (receipt.dry_run or receipt.repeated)
        secret = {"token": token, "link": origin + door_for(token)}
        return replace(
            receipt, remarks=receipt.remarks | (secret if made else dict.fromkeys(secret))
        )

    def reply(self, receipt: Receipt, of: Campaign) -> Reply:
        whose, link = receipt.remarks["faction"] or say("the spectators"), receipt.remarks["link"]
        if link is None:
            return said(receipt, say("The link for {whose} is shown only when it is made.", whose))

        def show(out: Layout) -> None:
            notes = (
                say("Send this to {whose} alone. It cannot be shown again.", whose),
                say("The earlier one no longer works.") if receipt.remarks["replaced"] else "",
                "" if self.public_url else say("Put the address of the server before it."),
            )
            out.line(joined(notes))
            out.line(link)

        return replace(receipt_reply(receipt), show=show)


class Revoke(_OfALink):
    """End a link at once. What its player has sent stays, unless you withdraw it."""

    kind = "players revoke"
    labels = {"public": "Spectators"}

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        whose = None if self.faction is None else str(self.faction)
        return self._write(engine, lambda writer: links.revoke(engine, writer, whose), how)

    def sentence(self, receipt: Receipt) -> str:
        return say("The link for {faction} no longer works.", self.faction or say("the spectators"))


class Publish(Action):
    """Let the players see the campaign as it stands now."""

    kind = "players publish"

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        def publish(writer: EntryWriter) -> Written:
            unsaid = corrections.published.unsaid_by_publishing(engine, writer.timeline)
            return corrections.published.owned_up(publications.publish(writer), unsaid)

        return engine.write("players publish", publish, **how)

    def sentence(self, receipt: Receipt) -> str:
        return say("Players now see {timeline} as of {date}.", receipt.timeline, receipt.date)
