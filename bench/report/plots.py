"""The report's plots. Each has its own white ground, so it reads the same on a dark page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from report.formats import plural
from report.results import Result, Run

# Okabe and Ito's palette for the colour-blind, and markers that repeat out of step with it.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#888888"]
MARKERS = "osD^vP*Xh"
# In inches. Two plots of half the width stand side by side.
HALF_WIDTH = (4.8, 3.4)
FULL_WIDTH = (9.0, 4.0)
LEGEND_ASIDE = {"fontsize": "small", "loc": "center left", "bbox_to_anchor": (1, 0.5)}

Series = dict[str, list[Result]]  # By their titles.


def medians(samples: list[list[float]]) -> list[float]:
    return [median(values) for values in samples]


def error_bars(samples: list[list[float]]) -> list[list[float]]:
    """From each median down to the least repetition, and up to the greatest."""
    return [
        [median(values) - min(values) for values in samples],
        [max(values) - median(values) for values in samples],
    ]


def lines(
    axes: Any, series: Series, samples_of: Callable[[Result], list[float]], **labels: str
) -> None:
    for index, (name, results) in enumerate(series.items()):
        samples = [samples_of(result) for result in results]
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
            label=name,
            color=COLOURS[index % 8],
            marker=MARKERS[index % 9],
        )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(**labels)
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")


def add_ideal(axes: Any, series: Series, base: int | None = None) -> None:
    counts = [result.size for result in next(iter(series.values()))]
    ideal = [count / (base or counts[0]) for count in counts]
    axes.plot(counts, ideal, ":", color="grey", label="ideal")
    axes.set_xticks(counts, [str(count) for count in counts])
    axes.set_ylabel("speed-up")
    axes.legend(fontsize="x-small")


def threads(axes: Any, series: Series) -> None:
    lines(axes, series, lambda result: result.speed_ups)
    axes.set(xlabel="threads", title="Measured")
    add_ideal(axes, series)


def predictions(axes: Any, series: Series) -> None:
    axes.set(xscale="log", yscale="log", title="Predicted, ignoring memory bandwidth")
    lines(axes, series, lambda result: result.values("speed_up"), xlabel="cores")
    add_ideal(axes, series, base=1)
    ticks = [2**power for power in range(9) if 2 ** (power + 1) > axes.get_ylim()[0]]
    axes.set_yticks(ticks, map(str, ticks))
    axes.minorticks_off()


def times(axes: Any, series: Series, **labels: str) -> None:
    lines(axes, series, lambda r: r.times, ylabel="seconds (log scale)", yscale="log", **labels)


def superqueens(axes: Any, series: Series) -> None:
    times(axes, series, xlabel="board size N")
    axes.legend(**LEGEND_ASIDE)


def memory(axes: Any, series: Series, unit: str) -> None:
    lines(axes, series, lambda result: result.values("bytes_per_state"), xlabel=unit)
    axes.set(ylabel="peak bytes a state", ylim=(0, None))


def phases(axes: Any, series: Series, unit: str) -> None:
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


def visited(axes: Any, series: Series) -> None:
    results = [result for results in series.values() for result in results]
    names = [f"{result.title}, {plural(result.size, 'thread')}" for result in results]
    rates = [[result["items"] / time / 1e6 for time in result.times] for result in results]
    colours = [COLOURS[1] if "fanout" in name else COLOURS[0] for name in names]
    bars = axes.barh(names, medians(rates), xerr=error_bars(rates), capsize=3, color=colours)
    axes.bar_label(bars, fmt="%.3g", padding=3)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set_xlabel("million states a second")


def algorithms(axes: Any, series: Series) -> None:
    by_method: dict[str, dict[str, list[float]]] = {}
    for job, results in series.items():
        for result in results:
            by_method.setdefault(result.part(-1), {})[job] = result.times
    for index, (name, by_job) in enumerate(by_method.items()):
        axes.errorbar(
            medians(list(by_job.values())),
            [list(series).index(job) + 0.17 * (index - 1.5) for job in by_job],
            xerr=error_bars(list(by_job.values())),
            fmt=MARKERS[index],
            markersize=3.5,
            capsize=2,
            color=COLOURS[index],
            label=name,
        )
    axes.set_yticks(range(len(series)), list(series))
    axes.invert_yaxis()
    axes.set(xlabel="seconds (log scale)", xscale="log")
    axes.grid(alpha=0.3)
    axes.legend(**LEGEND_ASIDE)


# The benchmarks that it shows, its size, and what draws each of its panels.
Plot = tuple[str, tuple[float, float], list[Callable[[Any, Series], None]]]


def encoding_plots(puzzle: str, title: str, unit: str) -> dict[str, Plot]:
    prefix = f"encoding/{puzzle}/"
    time = partial(times, xlabel=unit, title=f"{title} encodings")
    costs = [partial(memory, unit=unit), partial(phases, unit=unit)]
    return {
        f"encoding-{puzzle}": (prefix, HALF_WIDTH, [time]),
        f"encoding-{puzzle}-costs": (prefix, FULL_WIDTH, [*costs]),
    }


PLOTS: dict[str, Plot] = {
    "threads": ("threads/", HALF_WIDTH, [threads]),
    "prediction": ("prediction/", HALF_WIDTH, [predictions]),
    "visited": ("visited/", FULL_WIDTH, [visited]),
    "algorithm": ("algorithm/", FULL_WIDTH, [algorithms]),
    "superqueens": ("superqueens/", FULL_WIDTH, [superqueens]),
    **encoding_plots("rtg", "RTG", "pairs"),
    **encoding_plots("robots", "Going Together", "robots"),
}


def draw_all(run: Run, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, (prefix, size, panels) in PLOTS.items():
        file = folder / f"{name}.png"
        file.unlink(missing_ok=True)
        if series := {result.title: result.series for result in run.under(prefix)}:
            figure = Figure(figsize=size, facecolor="white", constrained_layout=True)
            for place, paint in enumerate(panels, start=1):
                paint(figure.add_subplot(1, len(panels), place), series)
            figure.savefig(file, dpi=100)
