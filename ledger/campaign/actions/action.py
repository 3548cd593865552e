"""What all actions have in common. Their flags, routes, forms and help are made from this."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar

from ledger import campaign
from ledger.engine.engine import Engine
from ledger.engine.receipts import How, Receipt
from ledger.rules.fields import Declared


class Action(Declared):
    """A write that is no game command. It is the GM's alone, and names no file."""

    # Whether a page goes on to the timeline that its receipt names.
    changes_timeline: ClassVar[bool] = False

    @abstractmethod
    def carry_out(self, engine: Engine, how: How) -> Receipt:
        """Write it, through `engine.write`, whose request is what a key is tied to."""

    def sentence(self, receipt: Receipt) -> str:
        """What it has done. One that has more to say than a sentence has its own `reply`."""
        return ""

    def reply(self, receipt: Receipt, of: campaign.Campaign) -> campaign.replies.Reply:
        return campaign.receipts.said(receipt, self.sentence(receipt))
