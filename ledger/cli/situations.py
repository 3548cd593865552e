"""Where a battle stands after a step."""

from dataclasses import replace

from ledger.cli.documents import as_dict
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.receipts import receipt_reply
from ledger.cli.screen import Screen
from ledger.cli.stories import tell_all
from ledger.engine.receipts import Receipt
from ledger.events.battles import BattleDetail
from ledger.rules.command import Command
from ledger.rules.fighting import Situation


def show_situation(screen: Screen, situation: Situation) -> None:
    for line in ("", *situation.map) if situation.map else ():
        screen.line(line)
    for rows in filter(None, situation.tables.values()):
        screen.line()
        screen.records(rows)
    screen.line()
    screen.line(
        situation.stage + (f": {situation.to_act} to act" if situation.to_act else ""), "strong"
    )
    for choice in situation.options:
        screen.line(f"  {choice}")


def step_reply(call: Invocation, command: Command, receipt: Receipt) -> Reply:
    steps = (each.data for each in receipt.events if isinstance(each.data, BattleDetail))
    battle = next((step.battle for step in steps), None)
    now = call.campaign.situation(battle) if receipt.in_effect and battle else None
    blow_by_blow = now is not None or command.kind != "battle fight"

    def tell(screen: Screen) -> None:
        tell_all(screen, receipt.events, details=blow_by_blow, rolls=receipt.dry_run)
        if now:
            show_situation(screen, now)
        elif not (blow_by_blow or receipt.dry_run):
            screen.line("`battle show --rolls` replays every blow.", "faint")

    reply = receipt_reply(receipt, tell)
    return replace(reply, document=as_dict(reply.document) | {"situation": now})
