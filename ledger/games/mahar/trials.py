"""The test. The original's dice are lost, so this one is ours, and the GM can give any result."""

import re
from collections.abc import Iterable

from ledger.games.mahar import settings
from ledger.games.mahar.events import Trial
from ledger.plugin.values import Dice, HouseRules, Refused, folded
from ledger.plugin.words import say


class Trials:
    def __init__(self, dice: Dice, rules: HouseRules, results: Iterable[tuple[str, str]] = ()):
        self._dice, self._rules = dice, rules
        self._given = [
            (folded(name), self._margin(word)) for name, text in results for word in text.split(",")
        ]

    def _margin(self, text: str) -> int:
        grades = {"failure": -1, "success": 0, "excellent": settings.EXCELLENT(self._rules)}
        if re.fullmatch(r"[+-]?[0-9]{1,4}", text.strip()):
            return int(text)
        if folded(text) not in grades:
            raise Refused(
                say('A result is a margin, or failure, success or excellent, not "{text}".', text)
            )
        return grades[folded(text)]

    def _typed(self, key: str) -> int | None:
        for name, margin in self._given:
            if key.endswith(f"/{name}"):
                self._given.remove((name, margin))
                return margin
        return None

    def simple(self, key: str, level: int, harder: int = 0) -> Trial:
        difficulty = settings.DIFFICULTY(self._rules) + harder
        if (margin := self._typed(key)) is not None:
            return Trial(level=level, against=difficulty, rolls=(), margin=margin)
        roll = self._dice.pool(key, 2)
        margin = level + roll.value - difficulty
        return Trial(level=level, against=difficulty, rolls=(roll,), margin=margin)

    def opposed(self, key: str, level: int, against: int) -> Trial:
        if (margin := self._typed(f"{key}/damage")) is not None:
            return Trial(level=level, against=against, rolls=(), margin=margin)
        ours, theirs = (self._dice.pool(f"{key}/{name}", 2) for name in ("damage", "defence"))
        margin = level + ours.value - against - theirs.value
        return Trial(level=level, against=against, rolls=(ours, theirs), margin=margin)

    def require_all_used(self) -> None:
        for name, _ in self._given:
            raise Refused(
                say('No test took the result for "{name}".', name),
                say("They are attack, damage, speed."),
            )
