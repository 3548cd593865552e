"""What a unit has in Last War besides its own values."""

from ledger.plugin.battles import Profile


class LastWarProfile(Profile):
    game = "last-war"

    # Empty for the race of its state.
    race: str = ""
