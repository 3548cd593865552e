"""Keeps each faction's treasury and men by following a campaign, and survives a restart.

python examples/follower.py campaign.db totals.json [--once]
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ledger import Campaign

Totals = dict[str, dict[str, int]]


def keep_up(campaign: Campaign, file: Path, *, once: bool) -> Iterator[Totals]:
    """Yields the totals after each document, once they are saved."""
    saved = json.loads(file.read_bytes()) if file.exists() else {}
    totals: Totals = saved.get("totals", {})
    for update in campaign.follow(after=saved.get("position", 0), once=once):
        for sign, events in ((-1, update["retracted"]), (1, update["events"])):
            for event in events:
                for faction, changes in event["changes"].items():
                    figures = totals.setdefault(faction, {"treasury": 0, "men": 0})
                    for name, by in changes.items():
                        figures[name] += sign * by
        totals = {faction: figures for faction, figures in totals.items() if any(figures.values())}
        # The position and the totals are saved in one step, so no crash can count anything twice.
        unfinished = file.with_name(f"{file.name}.new")
        unfinished.write_text(json.dumps({"position": update["position"], "totals": totals}))
        unfinished.replace(file)
        yield totals


def main() -> None:
    parser = argparse.ArgumentParser(description="Keep each faction's treasury and men.")
    parser.add_argument("campaign", help="a path or a PostgreSQL URL")
    parser.add_argument("file", type=Path, help="where the totals are kept")
    parser.add_argument("--once", action="store_true", help="catch up, and exit")
    asked = parser.parse_args()
    with Campaign.open(asked.campaign) as campaign, suppress(KeyboardInterrupt):
        for totals in keep_up(campaign, asked.file, once=asked.once):
            print(json.dumps(totals), flush=True)


if __name__ == "__main__":
    main()
