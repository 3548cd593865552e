"""The numbers of upkeep that a house rule can change."""

from typing import Any

from ledger.values.settings import EDITION, Setting, names, number, one_of, share, whole

EDITIONS = Setting(
    EDITION,
    "1",
    one_of("1", "2", "3"),
    "The table of defaults in use. A new campaign begins with the newest",
    ours=True,
)
WAGE = Setting("wage", "100", whole(), "Coins a month for each man and point of Skill")
DESERTION = Setting("desertion", "0.2", share, "Share of its fit men that an unpaid unit loses")
UNPAID_MORALE = Setting("unpaid-morale-loss", "1", number(), "Morale that an unpaid unit loses")
PAID_MORALE = Setting(
    "paid-morale-gain", "0", number(), "Morale lost to missed pay that each later payday wins back"
)
WAGES_FIRST = Setting(
    "wages-first",
    "no",
    one_of("yes", "no"),
    "Whether wages go before contracts and loans",
    ours=True,
)
BOUNTY = Setting("bounty", "0", whole(), "Coins for each man raised or recruited", ours=True)
SMALLEST_UNIT = Setting(
    "smallest-unit", "10", whole(1), "Fewest men in a unit that is raised, split or recruited"
)
LARGEST_UNIT = Setting(
    "largest-unit", "10000", whole(1), "Most men in a unit that is raised, recruited or merged"
)
MISSILE_PENALTY = Setting("missile-penalty", "5", number(), "Attack that a missile unit loses")
MISSILE_TYPES = Setting(
    "missile-types", "archers, horse archers, firearms", names, "The troop types that shoot"
)
EXTRA_TYPES = Setting("extra-types", "none", names, "More troop types, with commas between them")
WOUNDED_SHARE = Setting("wounded-share", "0.5", share, "Share of a unit's losses who are wounded")
RECOVERY = Setting("recovery", "1", whole(), "Hit points that a resting unit gets back each day")
WEAR = Setting("wear", "0.25", share, "Share of a loss that is ruined equipment")
WEAR_READING = Setting(
    "wear-reading",
    "by-losses",
    one_of("by-losses", "flat"),
    "by-losses scales wear by the share of men lost; flat applies it all after any losses",
)
TRAINING_DAYS = Setting("training-days", "25", whole(1), "Days of training or drill for one point")
MEN_PER_LEADERSHIP = Setting(
    "men-per-leadership", "10", whole(1), "Men whom one point of Leadership can train"
)
POOLED_LEADERSHIP = Setting(
    "pooled-leadership",
    "yes",
    one_of("yes", "no"),
    "Whether several trainers add up their Leadership; if not, the highest counts",
    ours=True,
)
TRAINING_BEFORE_DRILL = Setting(
    "training-before-drill",
    "weapon",
    one_of("weapon", "any"),
    "Which weapon skill makes a trainer teach rather than drill: the one named weapon, or any",
    ours=True,
)
TRAINING_MORALE = Setting(
    "training-morale", "0.5", number(), "Morale gained with each point of Skill trained"
)
MOUNT_PRICES = {
    bonus: Setting(f"mount-{bonus}-price", price, whole(), f"Price of a +{bonus} mount")
    for bonus, price in {1: "2000", 2: "4000", 3: "10000"}.items()
}
MOUNT_UPKEEP = {
    bonus: Setting(f"mount-{bonus}-upkeep", coins, whole(), f"Monthly upkeep of a +{bonus} mount")
    for bonus, coins in {1: "200", 2: "400", 3: "1000"}.items()
}

ALL: tuple[Setting[Any], ...] = (
    *(
        EDITIONS,
        WAGE,
        DESERTION,
        UNPAID_MORALE,
        PAID_MORALE,
        WAGES_FIRST,
        BOUNTY,
        SMALLEST_UNIT,
        LARGEST_UNIT,
    ),
    *(MISSILE_PENALTY, MISSILE_TYPES, EXTRA_TYPES, WOUNDED_SHARE, RECOVERY, WEAR, WEAR_READING),
    *(TRAINING_DAYS, MEN_PER_LEADERSHIP, POOLED_LEADERSHIP, TRAINING_BEFORE_DRILL, TRAINING_MORALE),
    *MOUNT_PRICES.values(),
    *MOUNT_UPKEEP.values(),
)
