"""Figures and tables as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import median

from report.results import spread_of


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def scaled(value: float, units: Sequence[tuple[float, str]]) -> str:
    size, name = next((unit for unit in units if value >= unit[0]), units[-1])
    return f"{figure(value / size)}{name}"


def duration(seconds: float) -> str:
    return scaled(seconds, [(1, " s"), (1e-3, " ms"), (1e-6, " µs")])


def amount(value: float) -> str:
    return f"{value:,.0f}" if value < 1e6 else scaled(value, [(1e9, " G"), (1e6, " M")])


def timing(times: list[float]) -> str:
    return f"{duration(median(times))} ±{spread_of(times):.0%}"


def ratio(values: list[float]) -> str:
    if len(values) == 1:
        return f"**{figure(values[0])}**"
    return f"**{figure(median(values))}** ({figure(min(values))} to {figure(max(values))})"


def table(header: str, rows: Iterable[Sequence[str]]) -> str:
    """The header's columns are parted by " | ". With no rows there is no table."""
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    rule = "|---" * len(header.split(" | ")) + "|"
    return "\n".join([f"| {header} |", rule, *lines]) if lines else ""
