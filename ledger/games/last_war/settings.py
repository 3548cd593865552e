"""The numbers and tables of Last War that a house rule can change."""

from ledger.plugin.values import (
    Settings,
    edition,
    folded_names,
    number,
    one_of,
    points,
    share,
    table,
    whole,
)
from ledger.plugin.words import say

TROOP_VALUES = ("superiority", "offence", "defence", "lethality", "survival", "morale")
# What a modifier can hold besides: see `ruling modifier`.
MODIFIERS = (*TROOP_VALUES, "fate", "walls", "gates", "movement")

ALL = Settings()
_values, _modifiers, _small = points(TROOP_VALUES), points(MODIFIERS), whole(0, 1_000)


def _yes(text: str) -> bool:
    return one_of("yes", "no")(text) == "yes"


MARCH = ALL.given("march", "3", _small, "Regions that an army moves in a turn")
CAVALRY_MARCH = ALL.given("cavalry-march", "4", _small, "The same, if it is all cavalry")
FORCED_MARCH = ALL.given("forced-march", "2", _small, "More regions for a forced march")
WEARINESS = ALL.ours("weariness", "1", _small, "Morale penalty after a forced march, for that turn")
TECH_MARCH = ALL.ours("tech-march", "8", whole(1), "Tech above the default for one more region")
WINNER_GOES_ON = ALL.ours(
    "winner-goes-on", "yes", _yes, "Whether an army that wins a battle goes on with its march"
)
SAFE_RETREAT = ALL.ours(
    "safe-retreat", "yes", _yes, "Whether a beaten army with no friendly region can still get away"
)
TOKEN_MEN = ALL.ours("token-men", "50", whole(), "Fewer men than this are a token force")
TOKEN_SHARE = ALL.ours(
    "token-share", "0.004", share, "So are fewer than this share of a region's people"
)
SHIP_ROOM = ALL.ours(
    "ship-room", "2", _small, "Soldiers that ships carry for each man of their crew"
)
CAVALRY_TYPES = ALL.ours(
    "cavalry-types", "cavalry, horse archers", folded_names, "The troop types that are cavalry"
)

SURPRISE_WAR = ALL.ours(
    "surprise-war",
    "stability -2, honour -2, standing -1, rumours 1",
    points(("stability", "honour", "standing", "rumours")),
    "The price of a surprise attack with no casus belli",
)
PUBLIC_WAR = ALL.ours(
    "public-war",
    "stability -1, honour -1, standing -1, rumours 1",
    SURPRISE_WAR.read,
    "The same, after a public declaration",
)
KINDRED_WAR = ALL.ours(
    "kindred-war", "stability -2", SURPRISE_WAR.read, "Added against a state of the same race"
)
BROKEN_PEACE = ALL.ours(
    "broken-peace",
    "stability -2, honour -3, standing -2, rumours 1",
    SURPRISE_WAR.read,
    "Added for breaking a peace, even with a casus belli",
)
PEACE_TURNS = ALL.ours("peace-turns", "3", _small, "Turns after a peace in which a war breaks it")
BROKEN_ALLIANCE = ALL.ours(
    "broken-alliance", "honour -2", SURPRISE_WAR.read, "The price of breaking an alliance"
)
MASSACRE = ALL.ours(
    "massacre", "honour -3, standing -3", SURPRISE_WAR.read, "The price of a massacre"
)
SLAVING = ALL.ours("slaving", "stability -1", SURPRISE_WAR.read, "The price of a slave raid")
GRUDGES = ALL.ours(
    "grudges",
    "massacre 5, slave raid 1",
    points(("massacre", "slave raid")),
    "What the victims' race holds against the doer",
)
ALLIANCES = ALL.ours("alliances", "3", _small, "Most alliances that a faction can have")
UNDEAD = ALL.ours(
    "undead-races", "undead", folded_names, "Races against which anyone may join forces"
)

SIEGE_RESIST = ALL.given("siege-resist", "4", whole(), "A besieged city's starting weight to hold")
SIEGE_SURRENDER = ALL.given(
    "siege-surrender", "6", whole(1), "A besieged city's starting weight to surrender"
)
SIEGE_BONUS = ALL.given("siege-bonus", "1", whole(), "Weight of each bonus to a siege roll")
GARRISON = ALL.ours("garrison", "2500", whole(), "Men in a garrison for each city level")
GARRISON_COMMAND = ALL.ours(
    "garrison-command", "1", share, "Share of its faction's tech that a garrison uses"
)
SIEGE_CORDON = ALL.ours(
    "siege-cordon", "0.25", share, "Men that it takes to shut in, cut off or scatter one man"
)
FAMINE_SURRENDER = ALL.ours(
    "famine-surrender", "0", whole(), "Bonuses to surrender while a siege causes famine"
)
FAMINE_DEATHS = ALL.ours(
    "famine-deaths", "0.2", share, "Share of the food shortfall lost in population each siege turn"
)
WALL_PENALTY = ALL.ours("wall-penalty", "2", _small, "An assault's penalty; half as much to Morale")
STRONG_WALL_PENALTY = ALL.ours("strong-wall-penalty", "4", _small, "An assault's strong penalty")
WALLS_HOLD = ALL.ours(
    "walls-hold", "0.05", share, "Chance that an assault fails although it has won the fight"
)

PEOPLE = ALL.ours("people", "1000", whole(1), "People in one point of population")
REGROWTH = ALL.ours(
    "regrowth", "0", share, "Share of the people whom a region has lost that grows back in a turn"
)
LOOT_MONTHS = ALL.ours("loot-months", "6", _small, "Months of a region's income in its wealth")
LOOT_PEOPLE = ALL.ours("loot-people", "20000", whole(), "Wealth in each point of population")
LOOT_CITY = ALL.ours("loot-city", "500000", whole(), "What a sack finds for each city level")
LOOT_LOAD = ALL.ours("loot-load", "2000", whole(), "Most coins that one man carries off")
SLAVE_LOAD = ALL.ours("slave-load", "2", whole(), "Most slaves that one man drives off")
LOOT_REPEAT = ALL.ours("loot-repeat", "0.5", share, "Share of the yield that each repeat leaves")
PLUNDER_SLAVES = ALL.ours(
    "plunder-slaves", "0.05", share, "Most of the people that plunder enslaves"
)
RAID_SLAVES = ALL.ours("raid-slaves", "0.25", share, "Most of the people that a slave raid takes")
SLAVE_INCOME = ALL.ours("slave-income", "10", whole(), "Coins a month from each slave")
BURNING_DEATHS = ALL.ours("burning-deaths", "0.8", share, "Population lost when a city is burnt")
RAVAGE_TURNS = ALL.given(
    "ravage-turns", "2", _small, "Turns for which a plundered region pays less"
)
RAVAGE_LOSS = ALL.ours("ravage-loss", "0.5", share, "Share of its income that it then loses")
CONQUEST_UNREST = ALL.ours("conquest-unrest", "1", _small, "Unrest that a conquest leaves")
SACK_UNREST = ALL.ours("sack-unrest", "4", _small, "Unrest that a sack adds")
HONOUR_UNREST = ALL.ours(
    "honour-unrest", "0", number(), "Unrest that a conquest adds for each point of honour below 0"
)
GRUDGE_UNREST = ALL.ours(
    "grudge-unrest", "0", number(), "The same for each point of its people's grudge"
)
REVOLT_DIE = ALL.ours("revolt-die", "20", whole(1), "Each point of unrest is one face of this die")
STARVATION = ALL.ours("starvation", "0", share, "Share of the unfed prisoners who die in a turn")
PRISONER_FOOD = ALL.ours(
    "prisoner-food-price", "0", whole(), "Coins a turn for each point of food that prisoners eat"
)
CRUELTY = ALL.ours(
    "cruelty", "none", SURPRISE_WAR.read, "The price of starving prisoners, or of giving no quarter"
)

TECH = ALL.ours("tech", "12", whole(1, 1_000), "Military tech of a faction that has none set")
GENERAL_SKILLS = ALL.ours(
    "general-skills", "general, strategy", folded_names, "Any makes a General"
)
CAPTAIN_SKILLS = ALL.ours(
    "captain-skills", "captain, seamanship", folded_names, "Any makes a Captain"
)
MAGE_SKILLS = ALL.ours("mage-skills", "mage, magery", folded_names, "Any makes a Mage")
MAGIC = ALL.ours("magic", "offence 1, lethality 1", _values, "What a Mage gives an army")
ROUNDS = ALL.given("rounds", "8", whole(1, 100), "Rounds until a battle is a stalemate")
HOSTILE_ROUNDS = ALL.given(
    "hostile-rounds", "6", _small, "Rounds until hostile ground hurts morale"
)
SHAKEN_AT = ALL.given("shaken-at", "0.3", share, "Losses from which a sector may break")
SHAKEN_BREAK = ALL.given("shaken-break", "0.4", share, "Its chance to break then")
MAULED_AT = ALL.given("mauled-at", "0.6", share, "Losses from which it breaks more easily")
MAULED_BREAK = ALL.given("mauled-break", "0.8", share, "Its chance to break then")
LEADER_SAFE = ALL.given(
    "leader-safe", "7", _small, "A beaten leader's weight to be safe, against 3"
)
ARMY_SAFE = ALL.given("army-safe", "8", _small, "A routed army's weight to get away, against 2")
FATES_BY = ALL.given("fates-by", "army", one_of("army", "regiment"), "What one fate roll decides")
ACCOUNTS = ALL.ours(
    "battle-accounts",
    "no",
    _yes,
    "Whether each side is told its deployment, and why it won or lost",
)
DAMAGE = ALL.ours(
    "round-damage", "0.06", share, "Men felled in an even round, for each who strikes"
)
FRONTAGE = ALL.ours(
    "frontage", "1", share, "Most men who strike from one sector, as a share of both armies"
)
LOST_SECTOR = ALL.ours(
    "lost-sector",
    "slot",
    one_of("slot", "sector", "front"),
    "Where a reserve steps in: slot is a test of morale and a penalty, front only a test, "
    "and sector neither",
)
RESERVE_MORALE = ALL.ours(
    "reserve-morale", "0", _small, "Bonus to a test of morale while a reserve holds a sector"
)
OPEN_SLOTS = ALL.ours(
    "open-slots",
    "by-size",
    one_of("by-size", "evenly"),
    "How troops that a plan leaves out take the front: a sector for each type, or by their numbers",
)
SKILL_WEIGHT = ALL.ours(
    "skill-weight", "0.5", number(), "Superiority, Offence and Defence for each Skill above 10"
)
RAW_SKILL = ALL.ours("raw-skill", "7", _small, "Troops below this Skill are raw")
RAW_TROOPS = ALL.ours(
    "raw-troops", "none", _values, "Added for each point by which they fall short"
)
HOME_GROUND = ALL.ours(
    "home-ground", "none", table(_values), "Added to each troop type in its own faction's land"
)
WEAR_WEIGHT = ALL.ours("wear-weight", "4", number(), "Offence and Defence lost at condition 0")
KIT_WEIGHT = ALL.ours(
    "kit-weight", "0.5", number(), "Lethality for each point of weapon, Survival for each of armour"
)
TECH_WEIGHT = ALL.ours("tech-weight", "0.2", number(), "Superiority for each point of tech")
MATCH_UP = ALL.ours("match-up", "2", _small, "The edge of a troop type over one that it beats")
PREY_EDGE = ALL.ours("prey-edge", "0", _small, "More edge over the first type that it beats")
TACTIC_EDGE = ALL.ours("tactic-edge", "1", _small, "The edge of a tactic over one that it beats")
OUTFLANKING = ALL.ours(
    "outflanking", "none", points(), "The edge of each tactic over an army that defends the field"
)
FLANKING = ALL.ours("flanking", "1", _small, "The edge of a sector that nobody faces")
TURNING = ALL.ours(
    "turning", "1", share, "Share of a sector's strikers who can turn from the enemy before them"
)
DEFENDING = ALL.ours(
    "defending", "defence 2, survival 2, offence -1, lethality -1", _values, "The Defend order"
)
DEFENDING_CITY = ALL.ours("defending-city", "superiority 2", _values, "Added against an assault")

_TROOPS = {
    "militia": (3, 4, 4, 4, 4, -1),
    "light infantry": (5, 5, 5, 5, 4, 0),
    "heavy infantry": (4, 5, 6, 5, 6, 0),
    "archers": (5, 6, 4, 5, 4, 0),
    "horse archers": (6, 5, 5, 4, 4, 0),
    "cavalry": (6, 5, 4, 6, 4, 0),
    "firearms": (4, 5, 4, 8, 4, 0),
    "ships": (5, 5, 5, 5, 5, 0),
    "garrison": (3, 4, 5, 4, 4, 0),
}
TROOPS = {
    troops: ALL.ours(
        f"troops-{troops.replace(' ', '-')}",
        ", ".join(f"{name} {value}" for name, value in zip(TROOP_VALUES, values, strict=True)),
        _values,
        say("The values of {troops}", troops),
    )
    for troops, values in _TROOPS.items()
}
OTHER_TROOPS = ALL.ours(
    "troops-other", "none", table(_values), "Rows for added types, which are else light infantry"
)
MATCH_UPS = ALL.ours(
    "match-ups",
    "light infantry: archers, firearms; heavy infantry: light infantry, cavalry; "
    "archers: heavy infantry, horse archers; horse archers: light infantry, heavy infantry; "
    "cavalry: archers, firearms; firearms: heavy infantry, horse archers; militia: cavalry",
    table(folded_names),
    "The troop types that each beats",
)
TACTICS = ALL.ours(
    "tactics",
    "balanced: none; offensive: offence 2, defence -2; defensive: offence -2, defence 2; "
    "enveloping: superiority 1, survival -2",
    table(_values),
    "The tactics, of which the first is the default",
)
TACTIC_WHEEL = ALL.ours(
    "tactic-wheel",
    "offensive: enveloping; enveloping: defensive; defensive: offensive",
    table(folded_names),
    "The tactics that each beats",
)
RACES = ALL.ours("races", "none", table(_modifiers), "Modifiers for the troops of each race")
REGIMENT_RACE = ALL.ours(
    "regiment-race", "no", _yes, "Whether a unit's own race counts, in place of its state's"
)

edition(
    2,
    {
        WALL_PENALTY: "3",
        STRONG_WALL_PENALTY: "5",
        HONOUR_UNREST: "0.5",
        GRUDGE_UNREST: "0.5",
        STARVATION: "1",
        PRISONER_FOOD: "12000",
        CRUELTY: "honour -1",
        ACCOUNTS: "yes",
        DAMAGE: "0.14",
        FRONTAGE: "0.075",
        LOST_SECTOR: "sector",
        OPEN_SLOTS: "evenly",
        SKILL_WEIGHT: "0.24",
        RAW_TROOPS: "offence -2, defence -2, morale -1",
        HOME_GROUND: "militia: offence 1, defence 1",
        PREY_EDGE: "2",
        TURNING: "0.5",
        TROOPS["militia"]: "superiority 4, offence 5, defence 6, lethality 5, survival 4, morale 0",
        TROOPS["garrison"]: "superiority 4, offence 4, defence 5, lethality 5, survival 4, "
        "morale 1",
        MATCH_UPS: "militia: cavalry; cavalry: archers, firearms; "
        "archers: horse archers, heavy infantry; horse archers: heavy infantry, light infantry; "
        "heavy infantry: light infantry, cavalry; light infantry: firearms; "
        "firearms: militia, heavy infantry",
        TACTIC_WHEEL: "offensive: balanced; balanced: enveloping; enveloping: defensive; "
        "defensive: offensive",
        REGIMENT_RACE: "yes",
    },
)
edition(
    3,
    {
        REGROWTH: "0.1",
        OUTFLANKING: "enveloping 3",
        LOST_SECTOR: "front",
        RESERVE_MORALE: "2",
        SKILL_WEIGHT: "0.27",
    },
)
