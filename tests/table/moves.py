"""What can happen at a table. A module named moves_*.py beside this one adds its own."""

from datetime import timedelta

from ledger.models import RunOptions
from tests.table.filling import filled, new_value

MOVES = {}
_PAGES = (
    *("/", "/map", "/turn", "/battles", "/report", "/timelines", "/players", "/rules", "/dice"),
    *("/schedules", "/files", "/search?noun=unit", "/search?noun=army", "/search?noun=faction"),
)
_USUAL = (
    *("faction/credit", "faction/debit", "unit/raise", "unit/recruit", "unit/set", "unit/split"),
    *("battle/record", "battle/fight", "battle/fight", "contract/add", "contract/end", "loan/add"),
)


def move(weight):
    def register(play):
        MOVES[play] = weight
        return play

    return register


def press_any(table, page):
    """The clock's forms are on every page, and have moves of their own."""
    if forms := [each for each in page.forms if each.id not in ("advance", "undo", "redo")]:
        table.press(filled(table, table.chance.choice(forms)))


def press_if_there(table, address, id, **typed):
    form = table.page(address).form(id)
    return form and table.press(form.type(**typed))


@move(8)
def use_any_page(table):
    page = table.page(table.chance.choice(_PAGES))
    if table.chance.random() < 0.6 and (links := [each for each in page.links if "/file" not in each]):  # fmt: skip
        page = table.page(table.chance.choice(links))
    press_any(table, page)


@move(5)
def give_any_command(table):
    actions = [each for each in table.page("/search").links if each.startswith("/do/")]
    press_any(table, table.page(table.chance.choice(actions)))


@move(10)
def give_a_usual_command(table):
    press_any(table, table.page(f"/do/{table.chance.choice(_USUAL)}"))


@move(3)
def insert_a_command(table):
    entry = table.chance.choice(_recent_entries(table)).rpartition("/")[2]
    press_any(table, table.page(f"/do/{table.chance.choice(_USUAL)}?at={entry}"))


@move(3)
def advance(table):
    press_if_there(table, "/", "advance", months=table.chance.randint(1, 3))


@move(6)
def resolve_the_turn(table):
    if press_if_there(table, "/turn", "resolve") and table.chance.random() < 0.6:
        table.next_move = publish


@move(5)
def publish(table):
    press_if_there(table, "/players", "publish")


@move(6)
def undo(table):
    press_if_there(table, "/", "undo")


@move(3)
def redo(table):
    press_if_there(table, "/", "redo")


@move(1)
def rewind(table):
    entry = table.chance.choice(_recent_entries(table)).rpartition("/")[2]
    press_if_there(table, "/timelines", "rewind-to", point=entry)


def _recent_entries(table):
    """Half the time, one of the last few."""
    entries = [each for each in table.page("/log").links if each.startswith("/entries/")]
    return entries[: table.chance.choice((6, 30))]


@move(9)
def correct(table):
    if not (form := table.page(table.chance.choice(_recent_entries(table))).form("correct")):
        return
    boxes = [box for box in form.boxes if box.value and box.kind in ("number", "select")]
    # A player keeps their faction's name, since the table knows them by it.
    boxes += filter(None, [not form.box("treasury") and form.box("name")])
    if boxes and table.chance.random() < 0.8:
        box = table.chance.choice(boxes)
        box.value = new_value(table, box)
    else:
        form.box("drop_entry").ticked = True
    table.press(form)


@move(4)
def try_a_what_if(table):
    page = table.page("/timelines")
    if switches := [each for each in page.forms if each.id.startswith("switch-")]:
        table.press(table.chance.choice(switches))
    else:
        table.press(page.form("fork").type(name=table.new_name()))


@move(4)
def merge(table):
    if form := table.page("/timelines").form("merge"):
        table.press(filled(table, form))


def _sheet(table, faction):
    """From the orders that the published world allows."""
    world, chance = table.campaign.world(table.campaign.players().entry), table.chance
    if not (own := world.factions.named(faction)):
        return ""
    enemy = chance.choice([each.name for each in world.factions.present() if each is not own])
    lines = [f"declare war: {enemy}"] * (chance.random() < 0.5)
    for army in (each for each in world.armies.present() if each.faction == own.id):
        afloat = all(world.units[unit].type == "ships" for unit in army.units)
        near = map(world.regions.get, world.regions[army.region].borders)
        if borders := [each.id for each in near if each.land.sea == afloat]:
            lines.append(f"move {army.name}: {world.names[chance.choice(borders)]}")
    return "\n".join(lines[:1] + chance.sample(lines[1:], min(2, len(lines[1:]))))


@move(14)
def send_a_sheet(table):
    if not table.seated():
        return
    client = table.player(faction := table.chance.choice(table.seated()))
    if not (form := table.page("/orders", client).form("orders")):
        return
    table.step.words.append(f"as {faction}")
    button = table.chance.choice([form.buttons[0]] * 4 + form.buttons)
    turn, sheet = int(form.box("turn").value), _sheet(table, faction)
    if table.press(form.type(sheet=sheet), button, client) and button.value != "drafted":
        table.sent.pop((faction, turn), None)
        if button.value == "sent":
            table.sent[faction, turn] = sheet


@move(4)
def let_the_scheduler_look(table):
    table.now += timedelta(hours=table.chance.choice((1, 30, 100, 170)))
    done = table.campaign.run_schedules(table.now, RunOptions(keep_backups=0))
    table.step.words += [str(table.now), *(each.summary() for each in done.runs)]
    table.step.action = "tick"
