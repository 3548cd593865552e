"""A house book's rules, against the wages that a campaign pays anyway."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ledger import Campaign
from ledger.commands import AddFaction, Advance, ImportBook, RaiseUnit
from scripts.benchmark.measuring import Figure, by_turns, check, copy_of

_FIELDS = """
fields.unit.supplies = { start = 2, min = 0, max = 6 }
fields.unit.months = { start = 0 }
fields.faction.grain = { start = 0, min = 0 }
"""
# Each is tested on every unit every month. Three change something each time, and the rest seldom.
_RULES = {
    "Rations": ("faction.grain >= men / 100", "faction.grain -= men / 100"),
    "Foraging": ("true", "faction.grain += 5"),
    "Service": ("men > 0", "months += 1"),
    "Hunger": ("supplies = 0", "morale -= 1"),
    "Winter": ("month in (12, 1, 2) and region.city = 0", "men -= 2%"),
    "Spring": ("month = 4 and men < 400", "men += min(24, 400 - men)"),
    "Veterans": ("months = 60 and skill < 14", "skill += 0.5"),
    "Rust": ("month = 11 and condition > 0.5", "condition -= 1%"),
    "Fever": ("month in (7, 8) and 1d20 = 1", "men -= 2d6"),
    "Horses": ("type = 'cavalry' and supplies < 2", "faction.treasury -= men * 10"),
}
_BOOK = _FIELDS + "".join(
    f'[[rules]]\nname = "{name}"\nevery = "month"\nfor = "unit"\nwhen = "{when}"\ndo = ["{do}"]\n'
    for name, (when, do) in _RULES.items()
)


def _mustered(path: Path, units: int, book: str | None) -> Path:
    with Campaign.create(path, start="1203-01-01", seed="house") as campaign:
        campaign.execute(AddFaction(name="Valdor", treasury=10**15))
        for nth in range(units):
            campaign.execute(RaiseUnit(name=f"Unit {nth}", faction="Valdor", men=400, skill=12))
        if book:
            campaign.execute(ImportBook(book=book))
    return path


def _ten_years(path: Path) -> None:
    with Campaign.open(copy_of(path)) as campaign:
        campaign.execute(Advance(years=10))
        if (world := campaign.world()).book:
            served = world.field_values[max(world.units)]["months"]
            check(served == 120 * 10**6, "the last unit has served 120 months")


def house(folder: Path, repeats: int) -> Iterator[Figure]:
    wars = {"ruled": (200, _BOOK), "plain": (200, None), "tenth": (20, _BOOK)}
    paths = {name: _mustered(folder / f"{name}.db", *war) for name, war in wars.items()}
    seconds = by_turns(repeats, **{name: partial(_ten_years, it) for name, it in paths.items()})
    ruled, plain, tenth = (1000 * each for each in seconds.values())
    measure = "Ten rules over 200 units for ten years, against"
    yield Figure(f"{measure} their wages alone", ruled, plain, "ms", "at most", 12)
    yield Figure(f"{measure} 20 units", ruled, tenth, "ms", "at most", 12)
