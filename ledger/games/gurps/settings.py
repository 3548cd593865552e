"""The numbers of the hex battle that a house rule can change."""

from ledger.plugin.values import Settings, folded_names, number, one_of, points, whole
from ledger.plugin.words import command_line, say

ALL = Settings()
_small = whole(0, 1_000)

DAMAGE_SCALE = ALL.ours("damage-scale", "1", number(), "What every loss is multiplied by")
TO_HIT = ALL.given(
    "to-hit",
    "pools",
    one_of("pools", "contest"),
    "pools adds up a die for each level; contest is a quick contest on 3d6",
)
TURNS = ALL.ours("hex-turns", "40", whole(1, 1_000), "Turns after which a hex battle is a draw")
RANGE = ALL.given("missile-range", "2", whole(1, 100), "Hexes that missiles reach")
DIRECT_FIRE = ALL.given(
    "direct-fire-types", "firearms", folded_names, "The troop types that need a clear line"
)
RUNNING = ALL.given("running", "1", _small, "Speed that running adds")
PREPARATION = ALL.given("preparation", "2", _small, "Speed that a phase of preparing adds")
PREPARATIONS = ALL.given("preparations", "5", _small, "Most preparations that add up")
INSPIRING = ALL.given(
    "inspiring-leadership", "14", _small, "Leadership that heartens the units beside a general's"
)

# The letter that stands for each terrain on a map, its name, and its values.
_TERRAINS = {
    ".": ("plains", "cost 1"),
    "h": ("hills", "cost 2, attack 1, range 1"),
    "m": ("mountains", "cost 3, attack 1, range 2"),
    "f": ("forest", "cost 2, defence 2, range -1"),
    "j": ("jungle", "cost 3, defence 3, range -2"),
    "s": ("swamp", "cost 3, attack -1, defence -1"),
    "c": ("crops", "cost 1"),
    "d": ("desert", "cost 1, defence -1"),
    "r": ("river", "cost 4, attack -1, defence -2"),
    "b": ("bridge", "cost 1, attack -2, defence -2"),
    "w": ("wall", "cost 5, attack 1, defence 3, range 1"),
    "t": ("tower", "cost 7, attack 1, defence 4, range 2"),
    "o": ("houses", "cost 2, attack 1, defence 1, range -1"),
    "=": ("street", "cost 1"),
    "g": ("garden", "cost 1, defence -1"),
    "x": ("fortress", "cost 3, attack 2, defence 2, range 1"),
}
TERRAIN_NAMES = {letter: name for letter, (name, _) in _TERRAINS.items()}
TERRAINS = {
    letter: ALL.given(
        f"hex-{name}",
        values,
        points(("cost", "attack", "defence", "range")),
        say("{command} on a map", command_line(letter)),
    )
    for letter, (name, values) in _TERRAINS.items()
}
