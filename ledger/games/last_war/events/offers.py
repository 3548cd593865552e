"""An offer of peace or alliance, as the side that it was made to is told of it."""

from typing import Literal

from ledger.games.last_war.events.orders import Terms
from ledger.plugin.events import Audience, FactionEvent, Names
from ledger.plugin.values import Id
from ledger.plugin.words import joined, plural, say


def terms_told(terms: Terms | None, post: str | None, names: Names) -> list[str]:
    """A sentence for each of an offer's terms. Only an alliance has a post."""
    told = [say('Its post reads: "{post}"', post)] if post else []
    for region, giver in terms.ceded.items() if terms else ():
        told.append(say("{giver} cedes {region}.", names[giver], names[region]))
    if tribute := terms and terms.tribute:
        told.append(
            plural(
                tribute.turns,
                "{payer} pays a tribute of {coins:,} for one turn.",
                "{payer} pays a tribute of {coins:,} a turn, for {turns} turns.",
                *(names[tribute.payer], tribute.amount, tribute.turns),
            )
        )
    return told or [say("No land or coin changes hands.")]


class OfferLapsed(FactionEvent):
    audience = Audience(all="faction other")
    chapter = say("War and peace")
    rule = say("an offer holds for its turn, and binds only if the other side takes it up")

    other: Id
    offered: Literal["peace", "alliance"]
    terms: Terms | None = None
    post: str | None = None
    # Its maker wrote it at the year's end, too late for a player to answer.
    left_open: bool = False

    def subjects(self) -> tuple[int, ...]:
        return (self.faction, self.other)

    def tell(self, names: Names) -> str:
        lapsed = (
            self.say("{faction} offered {other} peace, and it was not taken up.", names)
            if self.offered == "peace"
            else self.say("{faction} offered {other} an alliance, and it was not taken up.", names)
        )
        still = [say("It can still be accepted in the next turn.")] * self.left_open
        return joined([lapsed, *terms_told(self.terms, self.post, names), *still])
