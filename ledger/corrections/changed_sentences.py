"""Which sentences of a text have changed, and which took the place of which."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from ledger.stories.parts import Change
from ledger.values.messages import Joined, Message


def _sentences(texts: Iterable[str]) -> Iterator[str]:
    """As they were put together, so that one more in a paragraph shifts no other."""
    for text in texts:
        if isinstance(text, Joined) and text.parts[1] == " ":
            yield from _sentences(text.parts[0])
        else:
            yield text


def _shape(sentence: str) -> object:
    return sentence.parts[:1] if type(sentence) is Message else None


def _paired(was: list[str], now: list[str]) -> Iterator[Change]:
    if len(was) == len(now):
        yield from map(Change, was, now)
        return
    for old in was:
        alike = next((new for new in now if _shape(new) == _shape(old)), "")
        now = [new for new in now if new is not alike]
        yield Change(old, alike)
    yield from (Change("", new) for new in now)


def changes_between(old: Iterable[str], new: Iterable[str]) -> list[Change]:
    was, now = list(_sentences(old)), list(_sentences(new))
    return [
        change
        for step, *bounds in SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
        if step != "equal"
        for change in _paired(was[bounds[0] : bounds[1]], now[bounds[2] : bounds[3]])
    ]
