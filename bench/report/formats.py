"""Figures and tables as Markdown."""

import re
from collections.abc import Iterable, Sequence
from statistics import median

from report.results import spread_of

# The jobs in benchmarks' names, in words.
JOB_TITLES = {
    r"tiles/depth-(\d+)-(\w+)": r"15-puzzle to depth \1, \2 store",
    r"tiles/hardest-(\w+)": r"A hardest \1 board of tiles",
    r"pancake/(\d+)-(\w+)": r"\1 pancakes, \2 store",
    r"pancake/(\d+)": r"A stack of \1 pancakes",
    r"rtg/(\d+)-pairs-bidirectional": r"RTG with \1 pairs, from both ends",
    r"rtg/(\d+)-pairs": r"RTG with \1 pairs",
    r"rtg/real-layouts-part-2": r"RTG, part 2 of four real layouts",
    r"robots/(\d+)-on-(\w+)": r"\1 robots in \2 mazes",
    r"superqueens/(\d+)": r"Superqueens \1",
}


def job_title(job: str) -> str:
    for pattern, title in JOB_TITLES.items():
        if match := re.fullmatch(pattern, job):
            return match.expand(title)
    return job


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


def table(header: str, rows: Iterable[Sequence[str]]) -> str:
    """The header's columns are parted by " | ". With no rows there is no table."""
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    rule = "|---" * len(header.split(" | ")) + "|"
    return "\n".join([f"| {header} |", rule, *lines]) if lines else ""


def grid(corner: str, cells: dict[tuple[str, str], str]) -> str:
    """A table of cells that are keyed by their row and column."""
    rows = dict.fromkeys(row for row, _ in cells)
    columns = dict.fromkeys(column for _, column in cells)
    return table(
        " | ".join([corner, *columns]),
        ([row, *(cells.get((row, column), "") for column in columns)] for row in rows),
    )
