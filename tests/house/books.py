"""Books for tests, and a GM who has one."""

from textwrap import dedent

from tests.gm import GM

WORKED = """\
# Our own rules.
[fields.unit.supplies]
start = 2
min = 0
max = 6

[fields.faction.grain]
start = 10
min = 0

[[rules]]
name = "Rations"
every = "month"
for = "unit"
when = "faction.grain >= men / 100"
do = ["faction.grain -= men / 100"]
else = ["supplies -= 1"]

[[rules]]
name = "Hunger"
every = "month"
for = "unit"
when = "supplies = 0"
do = ["morale -= 1"]
say = "{name} went hungry."

[[rules]]
name = "Winter"
every = "month"
for = "unit"
when = "month in (12, 1, 2) and region.city = 0"
do = ["men -= 2%"]
"""
CAMP = """
[tables.Camp]
dice = "2d6"
rows = [
  { on = "2-3", say = "Camp fever took hold in {name}.", do = ["men -= 3d6"] },
  { on = "4-10" },
  { on = "11-12", say = "{name} foraged well.", do = ["supplies += 1"] },
]
"""


def rule(do, *, name="Test", every="month", of="unit", **more):
    """One rule, as TOML."""
    keys = {"name": name, "every": every, "for": of, **more}
    lines = [f"{key.replace('_', '-')} = '{value}'" for key, value in keys.items() if value]
    effects = ", ".join(f"'{each}'" for each in do.split("; ") if each)
    return "\n".join(["\n[[rules]]", *lines, f"do = [{effects}]\n"])


class GMWithBook(GM):
    def file(self, text, name="book.toml"):
        (path := self.path.with_name(name)).write_text(dedent(text), encoding="utf-8")
        return path

    def imports(self, text):
        return self("rule import", self.file(text))

    def value(self, thing, field):
        return self("why", thing, field)["value"]

    def values(self, thing, fields):
        return tuple(self.value(thing, field) for field in fields.split())

    def told(self, *reader):
        """A report on everything so far."""
        return " ".join(self.reads("report --from 1203-11-01", *reader).split())


def company_at(location):
    """The faction and the two units of the worked values, with no book yet."""
    gm = GMWithBook(location)
    gm.play("""
        init --start 1203-11-01 --seed company
        faction add Valdor --treasury 900000000
        unit raise Pikes --faction Valdor --men 400 --skill 12 --free
        unit raise Bows --faction Valdor --men 250 --skill 12 --type archers --free
    """)
    return gm
