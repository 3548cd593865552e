"""The reply to a game command, with where its battle then stands."""

from dataclasses import replace

from ledger.campaign.receipts import receipt_reply
from ledger.cli.invocation import Invocation, Reply
from ledger.engine.receipts import Receipt
from ledger.events.battles import BattleDetail
from ledger.questions.event_lines import show_situation
from ledger.rules.command import Command
from ledger.rules.layout import Layout
from ledger.values.documents import as_dict
from ledger.values.messages import say


def command_reply(call: Invocation, command: Command, receipt: Receipt) -> Reply:
    if not command.plays_a_battle:
        return receipt_reply(receipt)
    steps = (each.data for each in receipt.events if isinstance(each.data, BattleDetail))
    battle = next((step.battle for step in steps), None)
    now = call.campaign.situation(battle) if receipt.in_effect and battle else None
    blow_by_blow = now is not None or command.kind != "battle fight"

    def tell(out: Layout) -> None:
        out.events(receipt.events, details=blow_by_blow, rolls=receipt.dry_run)
        if now:
            show_situation(out, now)
        elif not (blow_by_blow or receipt.dry_run):
            out.line(say("{`battle show --rolls`} replays every blow."), "faint")

    reply = receipt_reply(receipt, tell)
    return replace(reply, document=as_dict(reply.document) | {"situation": now})
