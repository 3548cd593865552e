"""What a sheet says to the GM after a "#"."""

import re

from ledger.games import last_war
from ledger.games.last_war.reading.pasted_text import PastedLine, lines_of
from ledger.plugin.values import limits, printable
from ledger.plugin.world import Faction, World


def _shape(line: PastedLine) -> str:
    return re.sub(r"[0-9][0-9,.]*", "0", line.text)


def remarks_in(text: str, world: World, faction: Faction) -> dict[int, str]:
    """By line. The notes of a blank sheet are none, even if their figures have changed since."""
    comments = [line for line in lines_of(text) if line.is_comment and not line.quoted]
    if not comments:
        return {}
    blank = last_war.views.order_sheets.template_for(world, faction).text
    ours = set(map(_shape, lines_of(blank)))
    own = [line for line in comments if _shape(line) not in ours][: limits.LINES_IN_ONE_SHEET]
    return {line.number: printable(line.text[: limits.NOTE_LENGTH]) for line in own}
