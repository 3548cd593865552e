"""Books for Last War, and a GM who runs turns with one."""

from importlib.resources import files

from tests.games.last_war.table import Table
from tests.house.books import GMWithBook

REALM = (files("ledger.rules.house") / "examples" / "realm.toml").read_text(encoding="utf-8")
DRAGON = """
[types.dragon]
like = "cavalry"
counts-as = 500
raised-by = ["Valdor"]
price = 5000000
upkeep = 40000
"""


class Realm(Table, GMWithBook):
    def data(self, kind):
        return [each["data"] for each in self.events(kind)]

    def told(self, faction, when="--turn 1203"):
        """A report, less the blank order sheet that it ends with."""
        report = self.reads(f"report {when} --faction", faction)
        return " ".join(report.partition("```")[0].split())
