"""What players and the GM say to one another: offers, letters and the GM's own words."""

from tests.table.filling import filled
from tests.table.moves import move


def _send(table, faction, sheet):
    client = table.player(faction)
    form = table.page("/orders", client).form("orders")
    if form and form.buttons[0].value == "sent":
        table.step.words.append(f"as {faction}")
        turn = int(form.box("turn").value)
        if table.press(form.type(sheet=sheet), form.buttons[0], client):
            table.sent[faction, turn] = sheet


@move(3)
def make_an_offer(table):
    if len(seated := table.seated()) > 1:
        one, other = table.chance.sample(seated, 2)
        peace = f"declare war: {other}\nmake peace: {other}, tribute 9 for 2 turns from {one}"
        _send(table, one, table.chance.choice((peace, f"ally: {other}, the Pact")))
        table.next_move = answer_an_offer


@move(1)
def answer_an_offer(table):
    for faction in table.seated():
        for offer in table.player(faction).get("/api/orders").json().get("offers", ()):
            _send(table, faction, offer[table.chance.choice(("accept", "decline"))])


@move(2)
def speak(table):
    address = table.chance.choice(("/do/narrate", "/do/faction/debit", "/do/unit/set"))
    table.press(filled(table, table.page(address).form("command")).type(tell="An omen."))


@move(3)
def write_a_letter(table):
    writer = table.chance.choice([None, *table.seated()])
    client = writer and table.player(writer)
    form = table.page("/letters", client).form("letter")
    table.step.words.append(f"as {writer or 'the GM'}")
    to = table.chance.choice([each for each in form.box("to").options if each])
    table.press(form.type(to=to, text="Well met."), form.buttons[0], client)
