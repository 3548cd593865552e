"""The built-in games, one to a folder. Each keeps the contract of `ledger.rules.game.Game`."""
