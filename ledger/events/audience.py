"""Who is told of an event, besides the GM."""

from dataclasses import dataclass

EVERYONE = "everyone"


@dataclass(frozen=True, kw_only=True)
class Audience:
    """Who is told all of an event, who what it did to them, and who only its outline.

    Each is `EVERYONE`, or names fields or properties of the event, with spaces between them. One
    holds an id or several: a faction; a battle for those who fight it; a region for whoever owned
    or held it when it happened; or any other thing, such as a unit, for whoever has it. A property
    may give `EVERYONE` too. The rest are told nothing, and even those who are told all
    never learn the keys of rolls.
    """

    all: str = ""
    outline: str = ""
    # The outline's sentence. It can use only the fields that it names; {field!n} is an id's name,
    # and a method is called with the names.
    says: str = ""
    # A field that must be true for there to be an outline.
    when: str = ""
    # Those to whom another faction does it, and their sentence, which is written as `says` is.
    victims: str = ""
    victims_hear: str = ""
    # Regions or armies. Whoever rules there, or has troops there, is told the outline.
    onlookers: str = ""


GM_ONLY = Audience()
PUBLIC_NEWS = Audience(all=EVERYONE)
OWN_FACTION = Audience(all="faction")
COMBATANTS = Audience(all="battle")
