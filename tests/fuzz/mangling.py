"""Good files with a few things wrong, which get further into a parser than noise does."""

import copy
import re
from contextlib import contextmanager
from dataclasses import dataclass

from hypothesis import strategies as st

from ledger.values.errors import Refused

ODD_WORDS = [
    *(
        "",
        " ",
        "\n",
        "\r",
        "\t",
        ",",
        ";",
        "|",
        '"',
        "'",
        ":",
        "=",
        ">",
        "#",
        "[",
        "]",
        "-",
        ".",
        "%",
        "\\",
        "(",
        "\0",
    ),
    *(
        "0",
        "-1",
        "1.000",
        "1,5",
        "9" * 30,
        "9" * 5000,
        "1e999",
        "1E+99",
        "nan",
        "inf",
        "²",
        "٣",
        "99999",
        "31",
        "x" * 300,
    ),
    *(
        "name",
        "men",
        "Total",
        "Pikes",
        "Valdor",
        "Host",
        "Vale",
        "March",
        "true",
        "🐉",
        "\u202e",
        "\ufeff",
        "İ",
    ),
]
words = st.sampled_from(ODD_WORDS) | st.text(max_size=4)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=3,
)


@st.composite
def mangled(draw, text):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(pieces) - 1))
        pieces[at] = draw(words | st.sampled_from(pieces)) + pieces[at] * draw(st.booleans())
    return "".join(pieces)


def _places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from _places(node[key])


@st.composite
def mangled_document(draw, document):
    document = copy.deepcopy(document)
    places = list(_places(document))
    for _ in range(draw(st.integers(1, 2))):
        node, key = places[draw(st.integers(0, len(places) - 1))]
        node[key] = draw(values)
    return document


@dataclass
class Tally:
    """How many of a test's examples were taken, and how many refused."""

    taken: int = 0
    refused: int = 0

    @classmethod
    def expect_both(cls, check):
        """Run all of `check`'s examples. Refusing every one, or none, is a failure."""
        check(tally := cls())
        assert tally.taken, tally
        assert tally.refused, tally

    @contextmanager
    def attempt(self):
        """A refusal must be in plain words, and any other exception fails the test."""
        try:
            yield
        except Refused as refusal:
            message = str(refusal)
        else:
            return
        self.refused += 1
        assert " " in message.strip()
        assert not re.search(r"Traceback|pydantic|<class |object at 0x", message)
