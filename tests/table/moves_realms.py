"""Giving a faction a temper, and handing in the sheet that it would write."""

from tests.table.filling import filled
from tests.table.moves import move


@move(2)
def give_a_temper(table):
    form = filled(table, table.page("/do/state/set").form("command"))
    table.press(form.type(temper=table.chance.choice(("timid", "steady", "warlike", "none"))))


@move(1)
def hand_in_what_a_faction_would_write(table):
    if links := [each for each in table.page("/turn").links if "?faction=" in each]:
        form = table.page(table.chance.choice(links).partition("#")[0]).form("sheets")
        table.press(form)
