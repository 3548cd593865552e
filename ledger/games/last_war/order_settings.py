"""What orders cost, which a house rule can change."""

from ledger.games.last_war import settings
from ledger.plugin.values import Settings, edition, number, one_of, points, share, table, whole

ALL = Settings()

ACTIONS = ALL.ours("actions", "6", number(), "Actions that a faction has in a turn")
_COSTS = {
    "defend": "1", "move": "0.5", "forced march": "0.5", "conquer": "1", "besiege": "2",
    "assault": "1", "plunder": "1", "massacre": "1", "sack": "0.5", "burn": "0.5",
    "slave raid": "1", "blockade": "1", "piracy": "1", "assign": "0", "reorganise": "0",
    "ally": "1",
}  # fmt: skip
_OUR_COSTS = {
    "react": "0.5", "declare war": "0", "make peace": "0", "raise": "1", "recruit": "0.5",
    "repair": "0.5", "disband": "0", "train": "0.5", "detach": "0", "build": "1",
    "open route": "1", "send": "0", "special": "1",
}  # fmt: skip
COSTS = {
    action: made(f"cost-{action.replace(' ', '-')}", cost, number(), f"Actions for `{action}`")
    for made, costs in ((ALL.given, _COSTS), (ALL.ours, _OUR_COSTS))
    for action, cost in costs.items()
}

PLAN_NUMBERS = ALL.ours(
    "plan-numbers",
    "checked",
    one_of("checked", "honoured"),
    "Whether a slot holds the men that a plan gives it, or the number must fit an even spread",
)
SHARED_NAMES = ALL.ours(
    "shared-names",
    "no",
    one_of("yes", "no"),
    "Whether an army formed by order keeps a name that another faction's has too",
)

LEVY = ALL.ours("levy", "0.25", share, "Share of its people that a region can give in a turn")
LEVY_SKILL = ALL.ours("levy-skill", "9", whole(3, 100), "Skill of new men without barracks")
BARRACKS_SKILL = ALL.ours("barracks-skill", "0.5", number(), "More for each level of barracks")
BARRACKS_WEAPON = ALL.ours(
    "barracks-weapon", "0.25", number(), "Weapon that new men gain for each level of barracks"
)
LEVY_KIT = ALL.ours(
    "levy-kit",
    "militia: skill -2, price 5; light infantry: weapon 1, price 15; "
    "heavy infantry: weapon 2, armour 3, price 60; archers: weapon 1, price 20; "
    "horse archers: weapon 1, mount 1, price 30; cavalry: weapon 2, armour 3, mount 1, price 90; "
    "firearms: weapon 3, price 100; ships: price 200",
    table(points(("skill", "weapon", "defence", "armour", "mount", "price"))),
    "The kit of each troop type, and its price for one man. An added type needs a row with a price",
)
SKILL_PRICE = ALL.ours("price-skill", "20", whole(), "Coins for each new man and point of Skill")
BARRACKS_KIT_PRICE = ALL.ours(
    "price-barracks-kit", "5", whole(), "Added to the price of kit for each level of barracks"
)
TRAINING_PRICE = ALL.ours("price-train", "20", whole(), "Coins for each man set to train")
BUILDING_PRICES = {
    building: ALL.ours(f"price-{building}", price, whole(), meaning)
    for building, price, meaning in (
        ("granary", "500000", "Coins for a granary"),
        ("barracks", "400000", "Coins for barracks, times the level reached"),
        ("port", "1000000", "Coins for a port"),
        ("city", "1500000", "Coins for a city, times the level reached"),
    )
}
CITY_YIELD = ALL.ours(
    "city-yield", "0", share, "Share of its price that each level of a city brings in a year"
)
HIGHEST_LEVEL = ALL.ours("highest-level", "7", whole(), "Highest level of a city or barracks built")
ROUTE_PRICE = ALL.ours("price-route", "1000000", whole(), "Coins for a sea route")
ROUTE_PROFIT = ALL.ours("route-profit", "50000", whole(), "Coins a month that it then brings")
PORT_ROUTES = ALL.ours("port-routes", "2", whole(), "Most routes of its owner's at one port")

edition(
    2,
    {
        PLAN_NUMBERS: "honoured",
        SHARED_NAMES: "yes",
        # Whatever reads these three loads this module too, by way of `plans`.
        settings.GENERAL_SKILLS: "general, strategy, generale",
        settings.CAPTAIN_SKILLS: "captain, seamanship, capitano",
        settings.MAGE_SKILLS: "mage, magery, mago",
    },
)
edition(3, {CITY_YIELD: "0.08"})
