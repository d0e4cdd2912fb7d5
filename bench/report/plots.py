"""The report's plots. Each has its own white ground, so it reads the same on a dark page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from report.formats import job_title, plural
from report.results import Result, Run

# Okabe and Ito's palette for the colour-blind, and markers that repeat out of step with it.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#888888"]
MARKERS = "osD^vP*Xh"
LOG_SECONDS = {"ylabel": "seconds (log scale)", "yscale": "log"}
# In inches. Two plots of half the width stand side by side.
HALF_WIDTH = (4.8, 3.4)
FULL_WIDTH = (9.0, 4.0)


def medians(samples: list[list[float]]) -> list[float]:
    return [median(values) for values in samples]


def error_bars(samples: list[list[float]]) -> list[list[float]]:
    """From each median down to the least repetition, and up to the greatest."""
    return [
        [median(values) - min(values) for values in samples],
        [max(values) - median(values) for values in samples],
    ]


def lines(
    axes: Any,
    series: dict[str, list[Result]],
    samples_of: Callable[[Result, Result], list[float]],
    **labels: str,
) -> None:
    """`samples_of` gets a result and the first of its series."""
    for index, (name, results) in enumerate(series.items()):
        samples = [samples_of(result, results[0]) for result in results]
        # A little aside, so that no bar hides another.
        aside = 1 + 0.006 * (index - len(series) / 2) / (1 + 9 * (results[0].size > 9))
        axes.errorbar(
            [result.size * aside for result in results],
            medians(samples),
            error_bars(samples),
            fmt="-" if index < 8 else "--",
            capsize=3,
            markersize=3.5,
            linewidth=1.2,
            label=job_title(name),
            color=COLOURS[index % 8],
            marker=MARKERS[index % 9],
        )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(**labels)
    axes.grid(alpha=0.3)


def add_ideal(axes: Any, series: dict[str, list[Result]], base: int | None = None) -> None:
    counts = [result.size for result in next(iter(series.values()))]
    ideal = [count / (base or counts[0]) for count in counts]
    axes.plot(counts, ideal, ":", color="grey", label="ideal")
    axes.set_xticks(counts, [str(count) for count in counts])
    axes.legend(fontsize="x-small")


def threads(figure: Figure, series: dict[str, list[Result]]) -> None:
    axes = figure.add_subplot()
    lines(
        axes,
        series,
        lambda result, first: [first.seconds / time for time in result.times],
        xlabel="threads",
        ylabel="speed-up",
        title="Measured",
    )
    add_ideal(axes, series)


def predictions(figure: Figure, series: dict[str, list[Result]]) -> None:
    axes = figure.add_subplot()
    axes.set(xscale="log", yscale="log")
    lines(
        axes,
        series,
        lambda result, _: result.values("speed_up"),
        xlabel="cores",
        ylabel="speed-up",
        title="Predicted, ignoring memory bandwidth",
    )
    add_ideal(axes, series, base=1)
    ticks = [2**power for power in range(9) if 2 ** (power + 1) > axes.get_ylim()[0]]
    axes.set_yticks(ticks, map(str, ticks))
    axes.minorticks_off()


def superqueens(figure: Figure, series: dict[str, list[Result]]) -> None:
    axes = figure.add_subplot()
    lines(axes, series, lambda result, _: result.times, xlabel="board size N", **LOG_SECONDS)
    axes.legend(fontsize="small", loc="center left", bbox_to_anchor=(1, 0.5))


def phases(axes: Any, series: dict[str, list[Result]], unit: str) -> None:
    """At the largest size that every encoding reaches."""
    sizes = set.intersection(*({result.size for result in results} for results in series.values()))
    if not sizes:
        return
    size = max(sizes)
    chosen = [result for results in series.values() for result in results if result.size == size]
    for index, phase in enumerate(("generating", "canonicalising", "probing")):
        samples = [
            [1e9 * time / result["items"] for time in result.values(phase)] for result in chosen
        ]
        axes.bar(
            [place + 0.27 * (index - 1) for place in range(len(chosen))],
            medians(samples),
            width=0.25,
            yerr=error_bars(samples),
            capsize=3,
            label=phase,
            color=COLOURS[4 + index + index // 2],
        )
    axes.set_xticks(range(len(chosen)), list(series))
    axes.set(xlabel=f"the phases, with {size} {unit}", ylabel="nanoseconds a state")
    axes.legend(fontsize="small")


def encodings(figure: Figure, series: dict[str, list[Result]], unit: str, title: str) -> None:
    axes = figure.add_subplot()
    lines(axes, series, lambda result, _: result.times, xlabel=unit, title=title, **LOG_SECONDS)
    axes.legend(fontsize="small")


def encoding_costs(figure: Figure, series: dict[str, list[Result]], unit: str) -> None:
    memory, time = figure.subplots(1, 2)
    lines(
        memory,
        series,
        lambda result, _: result.values("bytes_per_state"),
        xlabel=unit,
        ylabel="peak bytes a state",
    )
    memory.set_ylim(bottom=0)
    memory.legend(fontsize="small")
    phases(time, series, unit)


def visited(figure: Figure, series: dict[str, list[Result]]) -> None:
    axes = figure.add_subplot()
    results = [result for results in series.values() for result in results]
    names = [f"{result.part(1)}, {plural(result.size, 'thread')}" for result in results]
    rates = [[result["items"] / time / 1e6 for time in result.times] for result in results]
    colours = [COLOURS[1] if "fanout" in name else COLOURS[0] for name in names]
    bars = axes.barh(names, medians(rates), xerr=error_bars(rates), capsize=3, color=colours)
    axes.bar_label(bars, fmt="%.3g", padding=3)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set_xlabel("million states a second")


def algorithms(figure: Figure, series: dict[str, list[Result]]) -> None:
    axes = figure.add_subplot()
    by_method: dict[str, dict[str, list[float]]] = {}
    for job, results in series.items():
        for result in results:
            by_method.setdefault(result.part(-1), {})[job] = result.times
    for index, (name, times) in enumerate(by_method.items()):
        axes.errorbar(
            medians(list(times.values())),
            [list(series).index(job) + 0.17 * (index - 1.5) for job in times],
            xerr=error_bars(list(times.values())),
            fmt=MARKERS[index],
            markersize=3.5,
            capsize=2,
            color=COLOURS[index],
            label=name,
        )
    axes.set_yticks(range(len(series)), map(job_title, series))
    axes.invert_yaxis()
    axes.set(xlabel="seconds (log scale)", xscale="log")
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small", loc="center left", bbox_to_anchor=(1, 0.5))


Painter = Callable[[Figure, dict[str, list[Result]]], None]

# For each file: the benchmarks that it shows, its size, and what draws it.
PLOTS: dict[str, tuple[str, tuple[float, float], Painter]] = {
    "threads": ("threads", HALF_WIDTH, threads),
    "prediction": ("prediction", HALF_WIDTH, predictions),
    "encoding-rtg": (
        "encoding/rtg",
        HALF_WIDTH,
        partial(encodings, unit="pairs", title="RTG encodings"),
    ),
    "encoding-robots": (
        "encoding/robots",
        HALF_WIDTH,
        partial(encodings, unit="robots", title="Going Together encodings"),
    ),
    "encoding-rtg-costs": ("encoding/rtg", FULL_WIDTH, partial(encoding_costs, unit="pairs")),
    "encoding-robots-costs": (
        "encoding/robots",
        FULL_WIDTH,
        partial(encoding_costs, unit="robots"),
    ),
    "visited": ("visited", FULL_WIDTH, visited),
    "algorithm": ("algorithm", FULL_WIDTH, algorithms),
    "superqueens": ("superqueens", FULL_WIDTH, superqueens),
}


def draw_all(run: Run, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, (prefix, size, paint) in PLOTS.items():
        file = folder / f"{name}.png"
        file.unlink(missing_ok=True)
        if run.under(prefix):
            figure = Figure(figsize=size, facecolor="white", constrained_layout=True)
            paint(figure, run.series(prefix))
            figure.savefig(file, dpi=100)


def links(run: Run, *names: str) -> str:
    """Markdown for those of the plots that this run has."""
    return "\n".join(
        f"![Plot: {name}](plots/{name}.png)" for name in names if run.under(PLOTS[name][0])
    )
