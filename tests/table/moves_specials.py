"""Special actions, and the GM's answers to them."""

from tests.table.moves import move

_TRIES = ("special: bribe the watch", "speciale: dig under the wall\n# Is this allowed?")


@move(4)
def try_something_special(table):
    if not table.seated():
        return
    client = table.player(faction := table.chance.choice(table.seated()))
    form = table.page("/orders", client).form("orders")
    if not form or form.buttons[0].value != "sent":
        return
    table.step.words.append(f"as {faction}")
    turn, sheet = int(form.box("turn").value), table.chance.choice(_TRIES)
    if table.press(form.type(sheet=sheet), form.buttons[0], client):
        table.sent[faction, turn] = sheet
        table.next_move = table.chance.choice((answer_a_special_action, None))


@move(3)
def answer_a_special_action(table):
    if links := [it for it in table.page("/turn").links if it.startswith("/do/orders/answer")]:
        form = table.page(table.chance.choice(links)).form("command")
        table.press(form.type(text="It works."), form.button("Do it"))
