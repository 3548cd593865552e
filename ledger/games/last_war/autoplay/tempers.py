"""How boldly a realm plays. A figure that ends in `_at` is its strength over the other side's."""

from dataclasses import dataclass
from math import inf


@dataclass(frozen=True, kw_only=True)
class Temper:
    declares_at: float
    # Against an ally, when it has no other neighbour to fight.
    betrays_at: float = inf
    # Below this, it takes no land that was not its own.
    invades_at: float
    # Against the men whom it has seen in a region.
    fights_at: float
    # Against a city's defenders. Below this, it lays siege.
    storms_at: float
    # Below this it offers peace, and will pay a little for it.
    sues_at: float = 0.5
    # The years of war after which it offers peace. It accepts after half as many.
    patience: float
    # The share of its income that it spends on wages in peace.
    arms: float
    # Whether an idle army defends where it stands, and does not march on an invader.
    digs_in: bool = False
    # Whether it expects the usual tactic, and picks the one that beats it.
    is_wily: bool = True


TEMPERS = {
    "timid": Temper(
        declares_at=inf, invades_at=2, fights_at=1.2, storms_at=3, patience=1, arms=0.4
    ),
    "steady": Temper(
        declares_at=2.5, invades_at=0.5, fights_at=0.8, storms_at=2, patience=4, arms=0.55
    ),
    "warlike": Temper(
        declares_at=1,
        betrays_at=3,
        invades_at=0,
        fights_at=0.7,
        storms_at=1.8,
        patience=6,
        arms=0.7,
    ),
}
