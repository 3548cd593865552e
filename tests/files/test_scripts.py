from pathlib import Path

import pytest

from ledger.files.scripts import words_of


def script(text, encoding="utf-8"):
    Path("orders.txt").write_bytes(text.encode(encoding))
    return "run orders.txt"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('a "b c" d', ["a", "b c", "d"]),
        ("""a "King's Own" 'say "hi"'""", ["a", "King's Own", 'say "hi"']),
        ('--loss "Iron Guard"=20', ["--loss", "Iron Guard=20"]),
        (r"import C:\war\new.csv", ["import", r"C:\war\new.csv"]),
        ("a Unit#1 '#2' # it's a comment", ["a", "Unit#1", "#2"]),
        ('a ""', ["a", ""]),
        (
            "a “Valdor” “Iron Guard”=20 name=”Old Guard”",
            ["a", "Valdor", "Iron Guard=20", "name=Old Guard"],
        ),
        (
            '„Alte Garde“ «Guarda Real» «\xa0La Garde\xa0» “Half way"',
            ["Alte Garde", "Guarda Real", "La Garde", "Half way"],
        ),
        (
            "\u2018King\u2019s Own\u2019 Ur\u2019gal Kings\u2019",
            ["King\u2019s Own", "Ur\u2019gal", "Kings\u2019"],
        ),
        ('"The “Iron” Guard" “King\'s Own”', ["The “Iron” Guard", "King's Own"]),
        (
            "a \u2013men 5 \u2014free '\u2013x' b\u2013c",
            ["a", "--men", "5", "--free", "\u2013x", "b\u2013c"],
        ),
        ("   # only a comment", []),
    ],
)
def test_words_split_as_in_a_shell_but_backslashes_are_literal(line, words):
    assert words_of(line) == words


@pytest.mark.parametrize("quote", "“«\u2018")
def test_a_curly_quote_that_is_never_closed_is_refused(gm, quote):
    assert f"A {quote} is never closed" in gm.is_refused(script(f"faction add {quote}Valdor"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_line_is_an_entry_and_the_file_is_one_undo(valdor, encoding):
    before = valdor.world()
    answer = valdor(
        script("unit rename Pikes Lanças\r\n\r\nunit recruit Lanças --men 5\r\n", encoding)
    )
    assert (answer["entries"], answer["entry"]) == ([4, 5], 5)
    valdor("undo")
    assert valdor.world() == before
    valdor("redo")
    valdor.has("Lanças", men=505)


def test_lines_may_read_tag_rewind_undo_and_use_timelines(valdor):
    answer = valdor(
        script("""
            advance --months 2
            tag spring
            unit recruit Pikes --men 5
            undo
            unit show Pikes
            advance --days 9 --dry-run
            verify
            rewind 1203-02-10
            timeline fork other
            --timeline other unit disband Pikes
        """)
    )
    assert answer["lines"][4]["answer"]["men"] == 500
    assert (valdor.date(), valdor("status --at spring")["date"]) == ("1203-02-10", "1203-03-01")
    assert valdor("status --at other")["units"] == []
    valdor("undo")
    assert valdor.date() == "1203-01-01"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("unit recruit Pieks --men 5", 'Did you mean "Pikes"'),
        ("unit recruit Pikes --men -5", "at least 1"),
        ("unit recruit Pikes", "--men"),
        ("unit", "missing"),
        ("unit recruit --help", "--help"),
        ("warledger status", "Leave out"),
        ("unit rename Pikes King's", "never closed"),
        ("--campaign other.db status", "one campaign"),
        *(
            (command, "cannot be part of a run")
            for command in (
                "init --start 1-1-1",
                "restore x",
                "backup x",
                "schedule run",
                "run x",
                "demo",
            )
        ),
    ],
)
def test_one_bad_line_writes_nothing_and_is_named(valdor, line, cause):
    message = valdor.is_refused(script(f"advance --months 1\n{line}\n"))
    assert "Line 2 of orders.txt" in message
    assert cause in message


def test_a_run_file_finds_a_roster_beside_itself(gm):
    Path("war").mkdir()
    Path("war/roster.csv").write_text("name,faction,men,skill\nBows,Karsk,100,10\n")
    Path("war/orders.txt").write_text("import roster.csv\n")
    gm("run war/orders.txt")
    gm.has("Bows", men=100)
