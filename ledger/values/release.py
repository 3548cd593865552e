"""Which Warledger this is, and which stored format it writes."""

RELEASE = "0.3.0"

# Raise it with any new table, column, stored type or stored version.
FORMAT = 3

# The entry points under which packages offer games.
GAMES_GROUP = "warledger.games"


def is_built_in(module: str) -> bool:
    return module.startswith("ledger.games.")
