"""Figures and tables as Markdown."""

from collections.abc import Iterable, Sequence
from statistics import median

from report.results import spread_of


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def scaled(value: float, units: Sequence[tuple[float, str]]) -> str:
    size, name = next((unit for unit in units if value >= unit[0]), units[-1])
    return f"{figure(value / size)}{name}"


def duration(seconds: float) -> str:
    return scaled(
        seconds, [(86400, " days"), (3600, " hours"), (1, " s"), (1e-3, " ms"), (1e-6, " µs")]
    )


def amount(value: float) -> str:
    return f"{value:,.0f}" if value < 1e6 else scaled(value, [(1e9, " G"), (1e6, " M")])


def mebibytes(size: float) -> str:
    return f"{size / 2**20:,.0f} MiB"


def timing(times: list[float]) -> str:
    spread = f" ±{spread_of(times):.0%}" if len(times) > 1 else ""
    return duration(median(times)) + spread


def change(slowdown: float) -> str:
    return f"{slowdown:.2f} times slower" if slowdown > 1 else f"{1 / slowdown:.2f} times faster"


def ratio(values: list[float]) -> str:
    if len(values) == 1:
        return f"**{figure(values[0])}**"
    return f"**{figure(median(values))}** ({figure(min(values))} to {figure(max(values))})"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """With no rows there is no table."""
    header, *lines = (
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
        for row in [headings, *rows]
    )
    return "\n".join([header, "|---" * len(headings) + "|", *lines]) if lines else ""
