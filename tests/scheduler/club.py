"""Two players and a GM in Rome, on a pretended clock. In 2030 these are Sundays:

6, 13, 20 and 27 January; 3 February; 24 and 31 March, when the clocks go forward.
"""

from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from ledger.values import real_time

ROME = ZoneInfo("Europe/Rome")
SUNDAYS = 'schedule add turn --on "Sunday 18:00" --timezone Europe/Rome --years 1'
BOTH = ("Valdor", "Karsk")


def seated(gm):
    gm.play("""
        faction add Valdor
        faction add Karsk
        region add Vale --owner Valdor
        region add Moor --owner Karsk
    """)
    return gm


def hand_in(gm, *factions):
    for faction in factions:
        Path("sheet.txt").write_text(f"faction: {faction}\nturn: {gm.date()[:4]}\npass\n")
        gm("orders submit sheet.txt")


def in_rome(time):
    """As in "01-06 18:00"."""
    return datetime.fromisoformat(f"2030-{time}").replace(tzinfo=ROME).astimezone(UTC)


class Club:
    def __init__(self, gm, monkeypatch):
        self.gm, self.now = gm, in_rome("01-01 12:00")
        monkeypatch.setattr(real_time, "now", lambda: self.now)

    def __call__(self, line):
        return self.gm(line)

    def at(self, time):
        self.now = in_rome(time)
        return self

    def hand_in(self, *factions):
        hand_in(self.gm, *factions)
        return self

    def invite(self):
        with self.gm.open() as campaign:
            self.seat = campaign.seat_of(campaign.invite("Karsk").remarks["token"])

    def desk(self):
        with self.gm.open() as campaign:
            return campaign.player_desk(self.seat)

    def look(self):
        """The scheduler looks. Returns the game's date."""
        self.answer = self("schedule run --once --keep-backups 0")
        return self.gm.date()

    def looks(self, *times):
        return [self.at(time).look() for time in times]

    def _time(self, field):
        deadline = self("turn status")["deadline"]
        return deadline and deadline[field][5:19].replace("T", " ").removesuffix(":00")

    @property
    def due(self):
        return self._time("due")

    @property
    def grace_ends(self):
        return self._time("grace_ends")

    @property
    def sheet(self):
        return self("schedule list")["schedules"][0]
