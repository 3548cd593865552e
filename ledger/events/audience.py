"""Who is told of an event, besides the GM."""

from dataclasses import dataclass

EVERYONE = "everyone"


@dataclass(frozen=True, kw_only=True)
class Audience:
    """Who is told all of an event, and who only its outline. The rest are told nothing.

    Each is `EVERYONE`, or names fields of the event, with spaces between them. A field holds one
    id or several: a faction, a battle for those who fight it, or a unit, an army or a character
    for whoever has it. Even those who are told all never learn the keys of rolls.
    """

    all: str = ""
    outline: str = ""
    # The outline's sentence. It can use only the fields that it names; {field!n} is an id's name.
    says: str = ""
    # A field that must be true for there to be an outline.
    when: str = ""


GM_ONLY = Audience()
PUBLIC_NEWS = Audience(all=EVERYONE)
OWN_FACTION = Audience(all="faction")
COMBATANTS = Audience(all="battle")
