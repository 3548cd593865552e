"""An entry that lies on no line, and so is never rewound."""

from ledger.values.stored import Stored


class Record(Stored):
    def spelt(self) -> str:
        return self.kind
