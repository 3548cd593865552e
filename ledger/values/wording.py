"""Small helpers for sentences."""

from collections.abc import Iterable, Sequence


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def men(count: int) -> str:
    return counted(count, "man", "men")


def listed(items: Iterable[str], last: str = "and") -> str:
    *leading, final = list(items) or ["none"]
    return f"{', '.join(leading)} {last} {final}" if leading else final


def a_few(items: Sequence[str], most: int = 8) -> str:
    return listed([*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items)


def figure(value: object, decimals: int | None = 2) -> str:
    """A value as a GM reads it. Fractions are cut rather than rounded up, as rolls cut them."""
    if value is None or value == []:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        whole, _, fraction = f"{value:,.6f}".partition(".")
        return f"{whole}.{fraction[:decimals]}".rstrip("0").rstrip(".")
    if isinstance(value, dict):
        return ", ".join(f"{key} {figure(each)}" for key, each in value.items()) or "-"
    return ", ".join(map(figure, value)) if isinstance(value, list) else str(value)


def without_advice(refusal: object) -> str:
    """A refusal's cause, less the way out that follows it."""
    return str(refusal).partition(". ")[0].rstrip(".")
