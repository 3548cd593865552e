import csv
import shutil
from pathlib import Path
from random import Random

import pytest
from openpyxl import load_workbook

from ledger import commands
from tests.gm import GM

FORMULAS = ["=SUM(A1)", "+1", "-2+3", "@cmd", "=1;=2", '=HYPERLINK("x","y")']
AWKWARD = [
    *FORMULAS,
    *("'=quoted", "'tis", 'The "Old" , Guard', "a,b;c|d", "1.000", "007", "1203-01-01", "TRUE"),
    *(
        "#N/A",
        "Total",
        "name",
        "-",
        "_x0041_",
        "_x005F_",
        "Lanças 龍 🐉",
        "sep=;",
        "```",
        "|--|",
        "x" * 200,
    ),
]


def random_campaign(gm, chance):
    names = chance.sample(AWKWARD, len(AWKWARD))
    factions = chance.sample(AWKWARD, 3)
    with gm.open() as campaign:
        do = campaign.execute
        for faction in factions:
            do(commands.AddFaction(name=faction, treasury=10**12))
        for name in names:
            men = chance.choice([10, 1000, 10_000, chance.randint(10, 10_000)])
            do(
                commands.RaiseUnit(
                    name=name,
                    faction=chance.choice(factions),
                    men=men,
                    skill=chance.choice([12, 11.125, round(chance.uniform(6, 18), 6)]),
                    weapon=chance.choice([-1, -1.125, 0, 2]),
                    armour=chance.randint(0, 6),
                    mount=chance.randint(0, 2),
                    kit_price=chance.choice([0, 1000, 12_345]),
                    type=chance.choice(["militia", "archers", "cavalry"]),
                )
            )
            lost = chance.choice([0, men - 1, men, chance.randrange(men)])
            do(commands.RecordBattle(name="Ford", loss=[(name, lost)]))
        do(commands.WithholdPay(unit=names[0]))
        do(
            commands.SetSheet(
                unit=names[1], system="chronicle", values=[("wear", "1"), ("terrain", "=Hills")]
            )
        )
        do(commands.SetSheet(unit=names[2], system="empire", values=[("lance", "yes")]))
    return names


def units(gm, names):
    with gm.open() as campaign:
        sheets = [
            campaign.unit_sheet(names[1], "chronicle").values,
            campaign.unit_sheet(names[2], "empire").values,
        ]
    return sheets, [{k: v for k, v in unit.items() if k != "id"} for unit in gm("status")["units"]]


@pytest.mark.parametrize("seed", range(3))
def test_an_export_imports_again_to_the_same_units(gm, blank_campaign, seed):
    names = random_campaign(gm, Random(seed))
    for file in ("out.csv", "out.xlsx"):
        gm("export", file)
        other = GM(shutil.copyfile(blank_campaign, f"{file}.db"))
        assert other("import", file)["ignored_columns"] == []
        assert units(other, names) == units(gm, names)
        assert gm("import --update", file)["events"] == []


def test_a_troop_that_has_shrunk_below_its_wear_imports_again(gm, blank_campaign):
    # Endurance is 2, and 3 more for three doublings. Wear 4 holds it at 5 when the men go.
    gm.play("""
        faction add Valdor
        unit raise Pikes --faction Valdor --men 800 --skill 10 --free
        unit sheet Pikes wear=4 --system chronicle
        unit set Pikes men=100
        export out.csv
    """)
    other = GM(shutil.copyfile(blank_campaign, "other.db"))
    other("import out.csv")
    with other.open() as campaign:
        values = campaign.unit_sheet("Pikes", "chronicle").values
    assert (values["wear"], values["endurance"]) == (4, 5)
    assert gm("import out.csv --update")["events"] == []


def csv_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_name_like_a_formula_stays_text_in_every_table(gm):
    gm("faction add =Valdor --treasury 100000000")
    for name in FORMULAS:
        gm.reads("unit raise --faction =Valdor --men 10 --skill 10 --why =why --", name)
    gm.play("advance --months 1 \n export all.xlsx")
    cells = [cell for sheet in load_workbook("all.xlsx") for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value in FORMULAS} == {"s"}
    assert "f" not in {cell.data_type for cell in cells}
    for table in ("roster", "treasury", "history"):
        gm(f"export {table}.csv --what {table}")
        texts = {text for row in csv_rows(f"{table}.csv") for text in row.values()}
        assert {f"'{name}" for name in FORMULAS} <= texts
        assert [text for text in texts if text.startswith(tuple("=+@"))] == []


def test_treasury_lines_and_histories(valdor):
    valdor.play("""
        faction add Karsk --treasury 5
        advance --months 1
        unit set Pikes men=450 --why plague
        export money.csv --what treasury --faction Valdor
        export past.csv --what history --unit Pikes
    """)
    lines = [
        (row["date"], int(row["amount"]), int(row["balance"])) for row in csv_rows("money.csv")
    ]
    assert (lines[0], lines[-1]) == (
        ("1203-01-01", 10**8, 10**8),
        ("1203-02-01", -600_000, 99_400_000),
    )
    last = csv_rows("past.csv")[-1]
    assert "men 500 -> 450" in last["changes"]
    assert last["why"] == "plague"


def test_an_export_never_overwrites_and_csv_holds_one_table(valdor):
    Path("mine.csv").write_text("mine")
    assert "exists already" in valdor.is_refused("export mine.csv")
    assert Path("mine.csv").read_text() == "mine"
    assert "one table" in valdor.is_refused("export two.csv --what roster --what history")


def test_a_workbooks_dates_are_text_so_that_no_program_shifts_them(valdor):
    valdor("export all.xlsx")
    header, first, *_ = load_workbook("all.xlsx")["Treasury"].values
    assert first[header.index("date")] == "1203-01-01"
