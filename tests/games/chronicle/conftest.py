import pytest

from tests.games.chronicle.table import Table, company


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def lines(table):
    """Sets Pikes and Guard face to face and engaged, with no leaders. Pikes is to act."""

    def drawn_up(pikes="", guard=""):
        for unit, values in (("Pikes", pikes), ("Guard", guard)):
            table.sheet(unit, f"defence=6 {values}")
        table.meet()
        table("""
            chronicle epic
            chronicle place Guard 20,15
            chronicle place Pikes 20,23 --roll first=1
        """)
        return table

    return drawn_up


@pytest.fixture
def led(table):
    """The same with Bills beside Pikes. Brienne (a hero), Aldric and Vex act in that order."""

    def drawn_up(brienne="20,23", aldric="20,25", vex="20,15", bills="33,23", **sheets):
        for unit in ("Pikes", "Bills", "Guard"):
            table.sheet(unit, f"defence=6 {sheets.get(unit.lower(), '')}")
        table.meet(
            company("Van", "Pikes Bills", "Aldric", "Brienne") + company("Watch", "Guard", "Vex"),
            ours="Pikes Bills",
        )
        table(f"""
            chronicle epic
            chronicle place Guard 20,15
            chronicle place Pikes 20,23
            chronicle place Bills {bills}
            chronicle place Vex {vex}
            chronicle place Aldric {aldric}
            chronicle place Brienne {brienne}
            chronicle initiative --roll brienne=9 --roll aldric=8 --roll vex=2 --roll first=1
        """)
        return table

    return drawn_up
