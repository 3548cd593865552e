"""A GM and their players, on the four realms."""

from pathlib import Path

REALMS = Path(__file__).parents[2] / "docs" / "four-realms"


def sheet_of(faction, year=1203):
    return (REALMS / "orders" / f"{year}-{faction.lower()}.txt").read_text(encoding="utf-8")


class Table:
    def __init__(self, gm, client):
        self.gm, self.client = gm, client

    def player(self, faction):
        return self.holding(self.gm("players invite", faction)["token"])

    def holding(self, token):
        """Another client of the same server."""
        twin = type(self.client)(
            transport=self.client._transport, base_url=self.client.base_url, follow_redirects=True
        )
        twin.event_hooks = self.client.event_hooks
        twin.headers.update({"Authorization": f"Bearer {token}"} if token else {})
        return twin
