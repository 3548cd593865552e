"""Which chart a query's answer makes."""

import re
from dataclasses import dataclass
from typing import Any

from ledger.sql.queries import Answer, is_identifier
from ledger.values import limits
from ledger.values.fixed import divide_up
from ledger.values.wording import is_number

_TIMES = ("turn", "year", "day", "entry", "position")
_DATE = re.compile(r"-?\d+-\d+(-\d+)?")
# Near the largest float, working out an axis overflows.
_TOO_LARGE = 1e100


@dataclass(frozen=True)
class Plot:
    labels: list[str]
    series: dict[str, list[Any]]
    bars: bool
    # Whether rows or figures had to be left out.
    is_partial: bool


def _holds_figures(answer: Answer, at: int) -> bool:
    cells = [row[at] for row in answer.rows if row[at] is not None]
    can_be_drawn = all(is_number(cell) and abs(cell) < _TOO_LARGE for cell in cells)
    return bool(cells) and can_be_drawn and not is_identifier(answer.columns[at])


def _by_name(answer: Answer, figures: int) -> tuple[list[str], dict[str, list[Any]]] | None:
    """A line for each name in the second column, unless one has two figures at one time."""
    points = {(str(row[0]), str(row[1])): row[figures] for row in answer.rows}
    if len(points) < len(answer.rows):
        return None
    times, names = (list(dict.fromkeys(each)) for each in zip(*points, strict=True))
    shown = names[: limits.CHART_SERIES + 1]
    return times, {name: [points.get((time, name)) for time in times] for name in shown}


def plot_of(answer: Answer) -> Plot | None:
    """Lines if the first column is a time, and otherwise bars. None if it has no figures."""
    figures = [at for at in range(1, len(answer.columns)) if _holds_figures(answer, at)]
    if not figures:
        return None
    is_a_time = answer.columns[0].lower() in _TIMES
    is_a_time |= all(_DATE.fullmatch(str(row[0])) for row in answer.rows)
    by_name = _by_name(answer, figures[0]) if is_a_time and figures[0] > 1 else None
    labels, series = by_name or (
        [
            ", ".join(str(cell) for cell in row[: figures[0]] if cell is not None)
            for row in answer.rows
        ],
        {answer.columns[at]: [row[at] for row in answer.rows] for at in figures},
    )
    bars = not is_a_time or len(set(labels)) < 2
    # Bars of unlike figures, such as men and coins, would hide the smaller.
    names = list(series)[: 1 if bars and not by_name else limits.CHART_SERIES]
    step = divide_up(len(labels), limits.CHART_POINTS)
    kept = slice(limits.CHART_BARS) if bars else slice(None, None, step)
    is_partial = len(labels[kept]) < len(labels) or (len(series) > len(names) > 1)
    return Plot(labels[kept], {name: series[name][kept] for name in names}, bars, is_partial)
