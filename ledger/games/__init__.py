"""The built-in games, one to a folder. Each keeps the contract of `ledger.plugin.Game`."""

# As they play. Any others follow, by name.
IN_ORDER = ("gurps", "last-war", "chronicle", "mahar", "empire")
