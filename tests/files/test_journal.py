import csv
import os
import shutil
import subprocess

import pytest

from tests.gm import GM


@pytest.fixture
def hledger(request):
    """Gives the balance of each account of a journal."""
    if not shutil.which("hledger"):
        give_up = pytest.fail if request.config.getoption("--require-hledger") else pytest.skip
        give_up("hledger is not installed")

    def run(*words, locale):
        surroundings = os.environ | {"LC_ALL": locale}
        done = subprocess.run(["hledger", *words], capture_output=True, text=True, env=surroundings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def balances(path, report="balance", locale="C.UTF-8"):
        run("-f", path, "check", "ordereddates", locale=locale)
        text = run("-f", path, report, "--flat", "-O", "csv", locale=locale)
        rows = (row for row in csv.reader(text.splitlines()) if ":" in row[0] and row[1:])
        return {account: int(coins) for account, coins in rows}

    return balances


def test_hledger_gives_the_same_balances(either, hledger):
    either.play("""
        faction add Valdor --treasury 5000000 --income 100000
        faction add "Free Company" --treasury 1
        region add Vale --owner Valdor --income 900
        unit raise Pikes --faction "Free Company" --men 50 --skill 10
        contract add Fee --from Valdor --to "Free Company" --amount 50000 --category hire
        loan add Debt --borrower "Free Company" --lender Valdor --amount 1200000 --rate 12 --months 12
        loan add Gift --borrower "Free Company" --lender Valdor --amount 2400 --rate 0 --months 24
        advance --months 11
        loan forgive Gift
        export --format journal books.txt
    """)
    balances = hledger("books.txt")
    assert balances["assets:Valdor"] == either.treasury("Valdor")
    assert balances["assets:Free Company"] == either.treasury("Free Company")
    owed = {name: coins for name, coins in balances.items() if name.endswith((":Debt", ":Gift"))}
    assert owed == {"receivables:Valdor:Debt": 105_558, "liabilities:Free Company:Debt": -105_558}
    assert balances["expenses:Valdor:loans forgiven"] == 1_300
    assert balances["income:Free Company:hire"] == -550_000
    assert balances["income:Valdor:income:region Vale"] == -9_900
    either("export own.journal --faction Valdor")
    assert hledger("own.journal") == {k: v for k, v in balances.items() if ":Valdor" in k}


def test_the_balance_sheet_has_loans_and_arrears_and_needs_only_ascii(gm, hledger):
    gm.play("""
        faction add Bank --treasury 2000000
        faction add Poor --treasury 0
        unit raise Pikes --faction Bank --men 10 --skill 10 --free
        unit set Pikes payroll=no
        loan add Debt --borrower Poor --lender Bank --amount 1200000 --rate 12 --months 12
        faction debit Poor 1200000 --why "spent; all of it"
        contract add Rent --from Poor --to Bank --amount 500 --category rent
        advance --months 2
        export books.journal
    """)
    # Two months' interest, on 1,200,000 and on what the first instalment of 106,619 would leave.
    interest = 12_000 + 11_054
    owed = {"Debt": 1_200_000, "Debt:arrears": interest, "Rent:arrears": 1_000}
    assert hledger("books.journal", "bs", locale="C") == {
        "assets:Bank": 800_000,
        **{f"receivables:Bank:{name}": coins for name, coins in owed.items()},
        **{f"liabilities:Poor:{name}": coins for name, coins in owed.items()},
        "Net:": 800_000,
    }
    assert gm("faction show Bank")["claims"] == sum(owed.values())
    gm.play("""
        faction credit Poor 106619
        loan repay Debt --amount 106619
        contract end Rent
        loan forgive Debt
        export later.journal
    """)
    later = hledger("later.journal", locale="C")
    assert [name for name in later if name.startswith(("receivables", "liabilities"))] == []
    assert later["income:Bank:interest"] == -interest
    assert later["expenses:Bank:arrears written off"] == -later["income:Bank:rent"] == 1_000


def test_no_name_can_break_a_journal_or_join_two_accounts(gm, hledger):
    names = [
        "A",
        "A:B",
        "A%3AB",
        "A B",
        "A  B",
        "A   B",
        "A\u00a0\u2003C",
        "; x",
        "(v)",
        "= 5",
        "Ærø  9 @ 2",
    ]
    for coins, name in enumerate(names, 1):
        gm("faction add", name)
        gm("faction credit", name, coins, "--category", name, "--why", "date:x [1/2/3] ; y")
    gm("export books.journal")
    balances = hledger("books.journal")
    assets = {name: coins for name, coins in balances.items() if name.startswith("assets:")}
    assert sorted(assets.values()) == list(range(1, len(names) + 1))
    assert all(name.count(":") == 1 for name in assets)


def test_days_that_hledger_lacks_keep_their_order(tmp_path, hledger):
    months = "".join(f'[[months]]\nname = "M{n}"\ndays = 40\n' for n in range(1, 15))
    (tmp_path / "long.toml").write_text(f'name = "Long"\n{months}')
    gm = GM("long.db")
    gm.play("""
        init --start 0-02-35 --calendar long.toml
        faction add Valdor --treasury 5 --income 1
        advance --years 2
        export books.journal
    """)
    assert hledger("books.journal")["assets:Valdor"] == 5 + 28
    assert "0000-02-29 (2)" in (text := (tmp_path / "books.journal").read_text())
    assert "day: 0000-02-35" in text
