"""The report's plots. Each has its own white ground, so it reads the same on a dark page."""

from pathlib import Path
from statistics import median
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from report.results import Result, Run

# Okabe and Ito's palette for the colour-blind, and markers that repeat out of step with it.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#888888"]
MARKERS = "osD^vP*Xh"


def medians(samples: list[list[float]]) -> list[float]:
    return [median(values) for values in samples]


def error_bars(samples: list[list[float]]) -> list[list[float]]:
    """From each median down to the least repetition, and up to the greatest."""
    return [
        [median(values) - min(values) for values in samples],
        [max(values) - median(values) for values in samples],
    ]


def lines(
    axes: Any, series: dict[str, list[Result]], x_label: str, as_speed_up: bool = False
) -> None:
    for index, (name, results) in enumerate(series.items()):
        xs = [int(result.part(-1)) for result in results]
        samples = [
            [results[0].seconds / time if as_speed_up else time for time in result.times]
            for result in results
        ]
        aside = 0.012 * (index - len(series) / 2) * as_speed_up  # So that no bar hides another.
        axes.errorbar(
            [x + aside for x in xs],
            medians(samples),
            error_bars(samples),
            fmt="-" if index < 8 else "--",
            capsize=2,
            label=name,
            color=COLOURS[index % 8],
            marker=MARKERS[index % 9],
        )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if as_speed_up:
        axes.plot(xs, [x / xs[0] for x in xs], ":", color="grey", label="ideal")
        axes.set(xlabel=x_label, ylabel="speed-up")
    else:
        axes.set(xlabel=x_label, ylabel="seconds (log scale)", yscale="log")
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")


def visited(axes: Any, results: list[Result]) -> None:
    names = [
        f"{result.part(1)}, {result.part(2)} thread{'s' * (result.part(2) != '1')}"
        for result in results
    ]
    rates = [[result["items"] / time / 1e6 for time in result.times] for result in results]
    colours = [COLOURS[1] if "fanout" in name else COLOURS[0] for name in names]
    bars = axes.barh(names, medians(rates), xerr=error_bars(rates), capsize=3, color=colours)
    axes.bar_label(bars, fmt="%.3g", padding=3)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set_xlabel("million states a second: the median and the range")


def algorithms(axes: Any, series: dict[str, list[Result]]) -> None:
    by_method: dict[str, dict[str, list[float]]] = {}
    for job, results in series.items():
        for result in results:
            by_method.setdefault(result.part(-1), {})[job] = result.times
    for index, (name, times) in enumerate(by_method.items()):
        axes.errorbar(
            medians(list(times.values())),
            list(times),
            xerr=error_bars(list(times.values())),
            fmt=MARKERS[index],
            color=COLOURS[index],
            label=name,
        )
    axes.invert_yaxis()
    axes.set(xlabel="seconds (log scale)", xscale="log")
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small", loc="center left", bbox_to_anchor=(1, 0.5))


def draw_all(run: Run, folder: Path) -> dict[str, str]:
    """Returns the file for each section's title."""
    painters: list[tuple[str, str, Any]] = [
        (
            "Threads",
            "threads",
            lambda axes: lines(axes, run.series("threads"), "threads", as_speed_up=True),
        ),
        (
            "RTG encodings",
            "encoding/rtg",
            lambda axes: lines(axes, run.series("encoding/rtg"), "pairs"),
        ),
        (
            "Going Together encodings",
            "encoding/robots",
            lambda axes: lines(axes, run.series("encoding/robots"), "robots"),
        ),
        ("Visited sets", "visited", lambda axes: visited(axes, run.under("visited"))),
        ("Algorithms", "algorithm", lambda axes: algorithms(axes, run.series("algorithm"))),
        (
            "Superqueens",
            "superqueens",
            lambda axes: lines(axes, run.series("superqueens"), "board size N"),
        ),
    ]
    folder.mkdir(exist_ok=True)
    files = {}
    for title, prefix, paint in painters:
        file = folder / f"{prefix.replace('/', '-')}.png"
        file.unlink(missing_ok=True)
        if run.under(prefix):
            figure = Figure(figsize=(7.5, 4.2), facecolor="white", constrained_layout=True)
            paint(figure.add_subplot(title=title))
            figure.savefig(file, dpi=110)
            files[title] = file.name
    return files
