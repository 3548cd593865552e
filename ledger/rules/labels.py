"""What a form calls a field, where the word means the same in every command that has it."""

_LABELS = {
    "all_": "Show all",
    "also_amend": "Also change",
    "at": "At which point?",
    "drop_conflicts": "Drop what is no longer possible",
    "field": "House book's fields",
    "free": "Free of charge",
    "id": "Or its number",
    "limit": "How many at most?",
    "new": "New name",
    "payroll": "On the payroll",
    "public_url": "Players' address",
    "roll": "Your own dice",
    "rolls": "Show the rolls",
    "sql": "SQL",
    "stop_on_shortfall": "Stop before a missed payday",
    "system": "Game",
    "tell": "Tell the players it happens to",
    "thing": "Of what?",
    "type": "Troop type",
    "type_": "Kind of event",
    "with_": "Suppose",
}


def common_label(field: str) -> str:
    spelt = field.replace("-", "_")
    return _LABELS.get(spelt) or spelt.replace("_", " ").strip().capitalize()
