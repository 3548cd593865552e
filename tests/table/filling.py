"""Filling in any form, so that most are accepted."""

_NUMBERS = {
    "men": (20, 900),
    "skill": (8, 14),
    "amount": (1_000, 9_000_000),
    "treasury": (0, 9_000_000),
    "income": (0, 900_000),
    "condition": (1, 1),
}
# Only a move that means to should stop the clock for ever, or leave an entry out.
_LEFT_ALONE = ("key", "why", "drop_entry", "webhook_env")
_NEEDED = ("men", "unit", "attacker", "defender", "from", "loss")


def new_value(table, box):
    chance, name = table.chance, box.name.rpartition(":")[2].removesuffix(".value")
    if options := [each for each in box.options if each]:
        return chance.choice(options)
    if box.kind == "number" or box.name.endswith(".value"):
        return str(chance.randint(*_NUMBERS.get(name, (1, 4))))
    if name in ("point", "to", "since", "until", "first"):
        return f"{table.year()}-{chance.randint(1, 12):02}-01"
    return table.new_name()


def filled(table, form):
    """All that it needs, and now and then something more."""
    empty = [
        box
        for box in form.boxes
        if box.kind not in ("hidden", "file", "radio") and box.name not in _LEFT_ALONE
        if not box.value or box.kind in ("checkbox", "select")
    ]
    chosen = [box for box in empty if box.required or box.name in _NEEDED]
    if optional := [box for box in empty if box not in chosen]:
        chosen += table.chance.choices(optional, k=table.chance.choice((0, 1, 1, 2)))
    for box in chosen:
        for each in filter(None, (box, form.box(f"{box.name}.value"))):
            each.ticked = True
            each.value = each.value if each.kind == "checkbox" else new_value(table, each)
    return form
