"""The limits on files and queries that docs/gm/limits.md states."""

import re
from pathlib import Path

import pytest

from ledger.files import rosters
from ledger.files.tables import read_tables
from ledger.values import limits
from ledger.values.toml import parse_toml
from tests.files.saving import imported, refusal, repacked, saved, workbook
from tests.gm import warledger

HEADER = "name,faction,men,skill\n"


def roster(*men):
    return HEADER + "".join(f"Host {nth},Valdor,{each},10\n" for nth, each in enumerate(men))


@pytest.mark.parametrize(
    ("men", "flags", "units"),
    [
        ([10] * 200_001, "", "200,001"),
        ([10**9] * 3, "--split", "300,000"),
        ([10**9, 10**9, 10], "--split --skip-bad", "200,001"),
    ],
    ids=["rows", "split", "skip-bad"],
)
def test_too_many_units_are_refused_before_any_is_built(gm, monkeypatch, men, flags, units):
    monkeypatch.delattr(rosters, "parted")
    message = refusal(gm, roster(*men), flags)
    assert f"{units} units, and one import holds at most 200,000" in message


def test_the_limit_counts_new_units_and_may_be_reached(gm, monkeypatch):
    monkeypatch.setattr(limits, "UNITS_IN_ONE_IMPORT", 3)
    assert "4 units" in refusal(gm, roster(20_001, 10), "--split")
    assert imported(gm, roster(10, 10, 10))["imported"] == 3
    assert imported(gm, roster(10, 10, 10, 30_000), "--split")["imported"] == 3


def test_a_scenario_has_the_same_limit(gm):
    content = "unit = [" + "{}," * 200_001 + "]"
    assert "limit of 200,000 of [[unit]]" in refusal(gm, content, name="start.toml")


def test_a_csv_has_at_most_500_columns_that_hold_anything(gm):
    def padded(commas, last):
        return HEADER.replace("\n", "," * commas + last + "\n") + "Pikes,Valdor,100,10\n"

    assert "limit of 500 columns" in refusal(gm, padded(497, "notes"))
    assert imported(gm, padded(496, "notes"))["ignored_columns"] == ["notes"]
    assert imported(gm, padded(16_380, ""))["left_alone"] == ["Pikes"]


@pytest.mark.parametrize(
    ("line", "times", "cause"),
    [
        ("a\n", 250_001, "250,000 rows"),
        ("\n", 2**20, "1,048,576 lines"),
        ("," * 499 + "a\n", 20_001, "10,000,000 cells"),
    ],
    ids=["rows", "lines", "cells"],
)
def test_a_table_that_is_too_long(gm, line, times, cause):
    assert f"limit of {cause}" in refusal(gm, HEADER + line * times)


def with_column_xfd(content):
    book = workbook(Armies=[HEADER.strip().split(","), ["Pikes", "Valdor", 100, 10]])
    cell = rb'\1<c r="XFD\2" s="0">' + content + b"</c></row>"
    return repacked(book, lambda xml: re.sub(rb'(<row r="(\d+)".*?)</row>', cell, xml))


def test_formatting_in_the_last_column_does_not_widen_a_worksheet(gm):
    (table,) = read_tables(Path(saved(with_column_xfd(b""), "book.xlsx")), str.isalpha)
    assert [row.cells for row in table.rows] == [["Pikes", "Valdor", "100", "10"]]
    assert "limit of 500 columns" in refusal(gm, with_column_xfd(b"<v>0</v>"), name="book.xlsx")


TOO_DEEP = {
    "key": "a." * 1_500 + "a = 1",
    "long key": "[rules]\n" + "a." * 30_000 + "a = 1",
    "quoted key": '"#" . \'"\' . ' * 15_000 + "a = 1",
    "header": "[rules." + "a." * 30_000 + "a]",
    "inline key": "rules = { " + "a." * 30_000 + "a = 1 }",
    "keys within keys": "rules = " + ("{ " + "a." * 20 + "a = ") * 100 + "1" + " }" * 100,
    "brackets": "rules = " + "[" * 30_000 + "]" * 30_000,
}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(pytest.param(text, "limit of 32 levels", id=name) for name, text in TOO_DEEP.items()),
        pytest.param(("a." * 25 + "a = 1\n") * 20_001, "500,000 dots", id="many keys"),
        pytest.param("#" * (10 * 2**20 + 1), "limit of 10 MB", id="size"),
        pytest.param("rules.wage = 0x" + "f" * 5_000, "64 bits", id="number"),
    ],
)
def test_every_toml_file_has_limits(gm, text, cause):
    assert cause in refusal(gm, text, name="file.toml")
    outcome = warledger(
        *["--campaign", "new.db", "init", "--start", "1-1-1", "--calendar", "file.toml"]
    )
    assert (outcome.code, cause in outcome.err) == (1, True)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_strings_and_comments_are_no_levels(quote):
    dots = "h . " * 100
    document = parse_toml(f"# it's {dots}\nmap.rows = {quote}{dots}{quote}", Path("file.toml"))
    assert document == {"map": {"rows": dots}}


def test_a_run_file_has_at_most_100000_lines_of_100000_characters(gm):
    assert gm("run", saved("#\n" * 100_000))["lines"] == []
    assert "100,000 lines" in gm.is_refused("run", saved("#\n" * 100_000 + "#"))
    assert "100,000 characters" in gm.is_refused("run", saved("status" + " x" * 50_000))


def letters(count, letter="a"):
    return f"printf('%.*c', {count}, '{letter}')"


# Each takes billions of steps, all inside one call of a function.
@pytest.mark.parametrize(
    "call",
    [
        f"{letters(900_000)} LIKE '%' || {letters(40_000)} || 'b'",
        f"{letters(900_000)} GLOB '*' || {letters(40_000)} || 'b'",
        f"ltrim({letters(900_000)}, {letters(40_000, 'b')} || 'a')",
    ],
    ids=["like", "glob", "trim"],
)
def test_one_slow_function_call_does_not_outlast_the_time_limit(gm, call):
    assert "time limit of 0.2 seconds" in gm.is_refused("query --seconds 0.2", f"SELECT {call}")


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "


def test_a_query_has_a_limit_on_memory(gm, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_MEMORY_BYTES", 20 * 2**20)
    sql = ENDLESS + "SELECT randomblob(10000) AS noise FROM n ORDER BY noise"
    assert "limit of 20 MB of memory" in gm.is_refused("query", sql)


@pytest.mark.parametrize("value", ["i", "''", "'some text'"])
def test_an_answer_has_a_limit_on_size(gm, monkeypatch, value):
    monkeypatch.setattr(limits, "QUERY_CHARACTERS", 1_000)
    assert "too large" in gm.is_refused("query", f"{ENDLESS} SELECT {value} FROM n")
