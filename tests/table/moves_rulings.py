"""Changing a figure, renaming an army, and typing a die for a battle to come."""

from tests.table.filling import filled
from tests.table.moves import move, press_any
from tests.table.pages import Page

_FIGURES = {"unit": "men", "faction": "treasury", "region": "income"}


@move(3)
def add_or_take_away(table):
    noun, figure = table.chance.choice(list(_FIGURES.items()))
    form = filled(table, table.page(f"/do/{noun}/set").form("command"))
    change = {
        figure: table.chance.randint(1, 20),
        f"{figure}.sign": table.chance.choice(("+=", "-=")),
    }
    table.press(form.type(**change))


@move(2)
def rename_an_army(table):
    press_any(table, table.page("/do/army/rename"))


@move(2)
def type_a_die_and_fight(table):
    battle = filled(table, table.page("/battles/new").form("battle")).data()
    listed = table.gm.post("/battles/keys", data=battle, headers={"Accept": "application/json"})
    if not (links := Page(listed.json().get("html") or "").links):
        return

    def fight(table):
        sides = {name: battle[name][0] for name in ("name", "attacker", "defender", "system")}
        form = table.page("/battles/new").form("battle").type(**sides)
        table.press(form, form.button("Fight it out"))

    form = table.page(table.chance.choice(links[:8])).form("command")
    if form and table.press(form.type(value=2)):
        table.next_move = fight


@move(1)
def change_edition(table):
    form = table.page("/do/rule/set").form("command")
    table.press(form.type(name="edition", value=table.chance.randint(1, 3)))
