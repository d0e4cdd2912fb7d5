"""What each column of the report shows, by its heading."""

from collections.abc import Callable

from report.formats import amount, change, duration, figure, mebibytes, ratio, table, timing
from report.results import Result


def bytes_per_state(result: Result) -> str:
    # Below this, the process's own memory drowns that of the states; and boards are not stored.
    is_large = result["items"] > 1e5 or result.name.startswith("encoding/")
    has_memory = result.has("bytes_per_state") and is_large and "superqueens" not in result.name
    return figure(result["bytes_per_state"]) if has_memory else ""


def peak_memory(result: Result) -> str:
    return mebibytes(result["peak_bytes"]) if result.has("peak_bytes") else ""


def layout(result: Result) -> str:
    """A name has the elevator's floor, and then the pairs' floors."""
    digits = result.part(2)
    return "`" + ",".join(digits[at : at + 2] for at in range(1, len(digits), 2)) + "`"


def slowdown_and_states(result: Result) -> str:
    slowdown = result.seconds / min(other.seconds for other in result.series)
    return f"{'**1**' if slowdown == 1 else figure(slowdown)} ({amount(result['items'])})"


def share_of(reads: str, store: Result) -> str:
    limit = next((other for other in store.series if other.part(-1) == reads), None)
    return f"{store.rate / limit.rate:.1%}" if limit and store.name.endswith("store") else ""


def wins(result: Result) -> str:
    return f"{sum(gain > 1 for gain in result.gains)} of {len(result.repetitions)}"


COLUMNS: dict[str, Callable[[Result], str]] = {
    # What was run.
    **dict.fromkeys(["Job", "Set", "Method"], lambda r: r.title),
    **dict.fromkeys(["Threads", "Cores", "Pairs", "Robots", "Algorithm"], lambda r: r.part(-1)),
    "Encoding": lambda r: f"`{r.title}`",
    "Layout": layout,
    "N": lambda r: f"N = {r.size}",
    "So many pairs": lambda r: f"{r.size:,} pairs",
    "Starts": lambda r: amount(r["starts"]),
    "With no solution": lambda r: amount(r["unsolvable"]),
    # What it cost.
    "Time": lambda r: timing(r.times),
    **dict.fromkeys(["Median", "fanout", "`join`", "By colours"], lambda r: duration(r.seconds)),
    "Worst": lambda r: duration(r["worst_seconds"]),
    **dict.fromkeys(["States", "States or boards"], lambda r: amount(r["items"])),
    "Rate": lambda r: f"{amount(r.rate)}/s",
    "Peak memory": peak_memory,
    "Time and memory": lambda r: f"{timing(r.times)}, {peak_memory(r)}",
    "Peak bytes a state": bytes_per_state,
    "State's bytes": lambda r: amount(r["state_bytes"]),
    "Peak on disk": lambda r: mebibytes(r["disk_bytes"]),
    "Peak bytes on disk, for each state found": lambda r: figure(r["disk_bytes"] / r["items"]),
    "Generating": lambda r: duration(r["generating"]),
    "Canonicalising": lambda r: duration(r["canonicalising"]),
    "Probing": lambda r: duration(r["probing"]),
    # Against the rest of its series.
    "Speed-up (range)": lambda r: "" if r is r.series[0] else ratio(r.speed_ups),
    "Efficiency": lambda r: f"{r.speed_up * r.series[0].size / r.size:.0%}",
    "Slowdown and states": slowdown_and_states,
    # Against a baseline or a peer.
    **dict.fromkeys(
        ["Baseline", "Its median", "`centre`", "By the join"],
        lambda r: duration(r["baseline_seconds"]),
    ),
    "Times as fast (range)": lambda r: ratio(r.gains),
    "Times as long (range)": lambda r: ratio([1 / gain for gain in r.gains]),
    "Times the rate (range)": lambda r: ratio(
        [gain * r["items"] / r["baseline_items"] for gain in r.gains]
    ),
    "Memory of rank 0, against one process": lambda r: (
        f"{r['peak_bytes'] / r['baseline_peak_bytes']:.0%}" if r.has("items") else ""
    ),
    "Peer": lambda r: f"{r.text('name')} at revision {r.text('revision')}: `{r.text('command')}`",
    "Its answer": lambda r: f"`{r.text('result')}`",
    "Its time": lambda r: timing(r.values("baseline_seconds")),
    "fanout's job": lambda r: f"`{r.text('job')}`",
    "fanout is": lambda r: f"**{change(r.seconds / r['baseline_seconds'])}**",
    "Repetitions it won": wins,
    # The prediction.
    "Predicted speed-up (range)": lambda r: ratio(r.values("speed_up")),
    "Against a run on one thread": lambda r: ratio([r["one_thread_seconds"] / t for t in r.times]),
    "All the work": lambda r: duration(r["work_seconds"]),
    "Serial time": lambda r: duration(r["serial_seconds"]),
    "Longest tasks": lambda r: duration(r["longest_task_seconds"]),
    "Busiest locks": lambda r: duration(r["lock_seconds"]),
    "Parallel loops": lambda r: amount(r["loops"]),
    # The machine's memory.
    "Reads or store": lambda r: r.part(-1).replace("-", " "),
    "At 8 bytes each": lambda r: f"{amount(8 * r.rate)}B/s",
    "Of the random rate": lambda r: share_of("random-reads", r),
    "Of the streaming rate": lambda r: share_of("streaming-reads", r),
}


def rows(results: list[Result], columns: list[str]) -> str:
    return table(columns, ([COLUMNS[column](result) for column in columns] for result in results))


def rows_by_size(results: list[Result], columns: list[str]) -> str:
    return rows(sorted(results, key=lambda result: result.size), columns)


def grid(results: list[Result], columns: list[str]) -> str:
    """The three columns give a result's row, its column and its cell."""
    row_of, column_of, cell_of = (COLUMNS[column] for column in columns)
    headings = list(dict.fromkeys(map(column_of, results)))
    cells: dict[str, dict[str, str]] = {}
    for result in results:
        cells.setdefault(row_of(result), dict.fromkeys(headings, ""))
        cells[row_of(result)][column_of(result)] = cell_of(result)
    return table([columns[0], *headings], ([name, *row.values()] for name, row in cells.items()))


KINDS = {"table": rows, "by_size": rows_by_size, "grid": grid}
