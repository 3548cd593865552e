"""Saving a house book, using its words by hand, and mending it."""

from tests.table.filling import new_value
from tests.table.moves import move, press_if_there

_BOOK = """
[fields.unit.supplies]
start = 2
min = 0

[fields.faction.unrest]
seen-by = "gm"

[[rules]]
name = "Rations"
every = "month"
for = "unit"
when = "supplies > 0"
do = ["supplies -= 1"]
seen-by = "everyone"

[[rules]]
name = "Plot"
every = "month"
for = "faction"
do = ["unrest += 1d6", "treasury -= unrest * COINS"]

[[rules]]
name = "Aftermath"
every = "battle"
do = ["roll Camp"]

[tables.Camp]
dice = "1d6"
rows = [
  { on = "1-2", say = "Fever took hold in {name}.", do = ["men -= 1d6"] },
  { on = "3-6", do = ["supplies += 1", "faction.unrest += 1"] },
]
"""
_BY_HAND = (("unit", "men -= 2%"), ("faction", "unrest += 2d6"), ("faction", "treasury += 1d6"))


def _book(table):
    return _BOOK.replace("COINS", str(table.chance.randint(1, 9_999)))


@move(3)
def save_a_book(table):
    form = table.page("/rules").form("book-editor").type(book=_book(table))
    if table.press(form, form.button("Save the book")):
        table.next_move = table.chance.choice((apply_by_hand, roll, mend_the_book, None))


@move(2)
def apply_by_hand(table):
    noun, effect = table.chance.choice(_BY_HAND)
    press_if_there(table, "/do/rule/apply", "command", **{"effect": effect, "for": noun})


@move(2)
def roll(table):
    if not table.campaign.house_book():
        press_if_there(table, "/do/dice/roll", "command", dice="3d6")
        return
    units = [each.reference for each in table.campaign.find(noun="unit")]
    form = table.page("/do/rule/roll").form("command")
    on = table.chance.choice(units) if units else new_value(table, form.box("on"))
    table.press(form.type(table="Camp", on=on))


@move(2)
def mend_the_book(table):
    if found := table.campaign.house_book():
        press_if_there(table, f"/entries/{found.entry}", "correct", book=_book(table))
