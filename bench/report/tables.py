"""The report's tables. Each is empty if none of its benchmarks was run."""

from statistics import median
from typing import Any

from report.formats import (
    amount,
    change,
    duration,
    figure,
    grid,
    job_title,
    mebibytes,
    ratio,
    table,
    timing,
)
from report.results import Result, Run

WORK = "Time | States or boards | A second | Peak bytes a state"
TIMES_AS_FAST = "Times as fast (range)"


def work(result: Result) -> list[str]:
    # Below this, the process's own memory drowns that of the states; and boards are not stored.
    is_large = result["items"] > 1e5 or result.name.startswith("encoding/")
    has_memory = result.has("bytes_per_state") and is_large and "superqueens" not in result.name
    memory = figure(result["bytes_per_state"]) if has_memory else ""
    return [timing(result.times), amount(result["items"]), amount(result.rate), memory]


def quotients(dividends: list[float], divisors: list[float]) -> list[float]:
    return [one / other for one, other in zip(dividends, divisors, strict=True)]


def times_as_fast(result: Result) -> str:
    return ratio(result.values("ratio"))


def times_as_long(result: Result) -> str:
    return ratio([1 / value for value in result.values("ratio")])


def peak_memory(result: Result) -> str:
    return mebibytes(result["peak_bytes"]) if result.has("peak_bytes") else ""


def layout(result: Result) -> str:
    """A name has the elevator's floor, and then the pairs' floors."""
    digits = result.part(2)
    return "`" + ",".join(digits[at : at + 2] for at in range(1, len(digits), 2)) + "`"


def duels(results: list[Result], header: str = "Work | Baseline | fanout") -> str:
    rows = (
        [r.label, duration(r["baseline_seconds"]), duration(r.seconds), times_as_fast(r)]
        for r in results
    )
    return table(f"{header} | {TIMES_AS_FAST}", rows)


def ratios(results: list[Result]) -> str:
    return table(f"Work | {TIMES_AS_FAST}", ([r.label, times_as_fast(r)] for r in results))


def peer_cell(peer: dict[str, Any]) -> str:
    return f"{peer['name']} at revision {peer['revision']}: `{peer['command']}`"


def peers(run: Run) -> str:
    rows = (
        [
            peer_cell(peer),
            f"`{peer['result']}`",
            timing(peer["times"]),
            f"`{peer['job']}`",
            timing(peer["our_times"]),
            ratio(quotients(peer["times"], peer["our_times"])),
        ]
        for peer in run.peers
        if not peer["layout"]
    )
    return table(f"Peer | Its answer | Its time | fanout's job | Time | {TIMES_AS_FAST}", rows)


def rtg_peers(run: Run) -> str:
    rows = []
    for peer in (peer for peer in run.peers if peer["layout"]):
        theirs, ours = median(peer["times"]), median(peer["our_times"])
        wins = [gain > 1 for gain in quotients(peer["times"], peer["our_times"])]
        rows.append(
            [
                f"`{peer['layout']}`",
                peer_cell(peer),
                f"`{peer['result']}`",
                duration(theirs),
                duration(ours),
                f"**{change(ours / theirs)}**",
                f"{sum(wins)} of {len(wins)}",
            ]
        )
    return table(
        "Layout | Peer | Its answers | Its time | fanout's time | fanout is | Repetitions it won",
        rows,
    )


def rtg_textbook(run: Run) -> str:
    # The table of peers has the time of whole processes, if there is one.
    return duels(run.under("versus/rtg/search" if rtg_peers(run) else "versus/rtg"))


def many_pairs(run: Run) -> str:
    cells = {
        (layout(result), f"{result.size:,} pairs"): f"{timing(result.times)}, {peak_memory(result)}"
        for result in run.under("rtg/many-pairs")
    }
    return grid("Layout", cells)


def buildings(run: Run) -> str:
    rows = (
        [layout(result), result.label, timing(result.times), peak_memory(result)]
        for result in run.under("rtg/buildings")
    )
    return table("Layout | Building | Time | Peak memory", rows)


def median_and_worst(result: Result) -> list[str]:
    return [duration(result.seconds), duration(result["worst_seconds"])]


def random_starts(run: Run) -> str:
    rows = (
        [r.part(-1), amount(r["starts"]), amount(r["unsolvable"]), *median_and_worst(r)]
        for r in run.under("rtg/random-starts")
    )
    return table("Pairs | Starts | With no solution | Median | Worst", rows)


def tall_stacks(run: Run) -> str:
    rows = ([r.label, *median_and_worst(r)] for r in run.under("hard/tall-stacks"))
    return table("Work | Median | Worst", rows)


def threads(run: Run) -> str:
    rows = []
    for job, results in run.series("threads").items():
        for result in results:
            speed_up = results[0].seconds / result.seconds
            efficiency = f"{speed_up * results[0].size / result.size:.0%}"
            rows.append(
                [job_title(job), result.part(-1), *work(result), figure(speed_up), efficiency]
            )
    return table(f"Job | Threads | {WORK} | Speed-up | Efficiency", rows)


def mpi(run: Run) -> str:
    rows = (
        [
            result.label,
            times_as_fast(result),
            f"{result['memory_share']:.0%}" if result.has("items") else "",
        ]
        for result in run.under("versus/mpi")
    )
    return table(f"Job | {TIMES_AS_FAST} | Memory of rank 0, against one process", rows)


def visited(run: Run) -> str:
    rows = ([result.part(1), result.part(2), *work(result)] for result in run.under("visited"))
    return table(f"Set | Threads | {WORK}", rows)


def predictions(run: Run) -> str:
    rows = (
        [
            job_title(job),
            result.part(-1),
            ratio(result.values("speed_up")),
            ratio(quotients(result.values("one_thread_seconds"), result.times)),
            *(
                duration(result[f"{part}_seconds"])
                for part in ("work", "serial", "longest_task", "lock")
            ),
            amount(result["loops"]),
        ]
        for job, results in run.series("prediction").items()
        for result in results
    )
    return table(
        "Job | Cores | Predicted speed-up (range) | Against a run on one thread | All the work |"
        " Serial time | Longest tasks | Busiest locks | Parallel loops",
        rows,
    )


def memory_rates(run: Run) -> str:
    memory = {result.part(2): result.rate for result in run.under("limit/memory")}
    rows = (
        [
            f"{result.part(2)} {'reads' if result.part(1) == 'memory' else 'store'}",
            timing(result.times),
            amount(result.rate),
            f"{amount(8 * result.rate)}B/s",
            *(
                f"{result.rate / memory[kind]:.1%}"
                if kind in memory and result.part(1) == "store"
                else ""
                for kind in ("random", "streaming")
            ),
        ]
        for result in run.under("limit")
    )
    return table(
        "Work | Time | Words or successors a second | At 8 bytes each | Of the random rate |"
        " Of the streaming rate",
        rows,
    )


def encodings(run: Run, puzzle: str, unit: str) -> str:
    rows = (
        [
            result.part(-1),
            f"`{result.part(2)}`",
            amount(result["state_bytes"]),
            *work(result),
            *(duration(result[phase]) for phase in ("generating", "canonicalising", "probing")),
        ]
        for result in sorted(run.under(f"encoding/{puzzle}"), key=lambda result: result.size)
    )
    return table(
        f"{unit} | Encoding | State's bytes | {WORK} | Generating | Canonicalising | Probing", rows
    )


def algorithms(run: Run) -> str:
    cells = {}
    for job, results in run.series("algorithm").items():
        best = min(result.seconds for result in results)
        for result in results:
            slowdown = "**1**" if result.seconds == best else figure(result.seconds / best)
            cells[job_title(job), result.part(-1)] = f"{slowdown} ({amount(result['items'])})"
    return grid("Job", cells)


def superqueens(run: Run) -> str:
    return grid(
        "Method", {(r.part(1), f"N = {r.size}"): timing(r.times) for r in run.under("superqueens")}
    )


def whole_tables(run: Run) -> str:
    rows = (
        [r.label, amount(r["items"]), timing(r.times), peak_memory(r)] for r in run.under("large")
    )
    return table("Work | States | Time | Peak memory", rows)


def disk_store(run: Run) -> str:
    rows = (
        [
            result.label,
            amount(result["items"]),
            timing(result.times),
            times_as_long(result),
            peak_memory(result),
            figure(result["disk_bytes"] / result["items"]),
        ]
        for result in run.under("versus/checkpoint/disk")
    )
    return table(
        "Work | States | Time | Times as long as in memory (range) | Peak memory |"
        " Peak bytes on disk, for each state found",
        rows,
    )


def checkpoints(run: Run) -> str:
    rows = (
        [result.label, times_as_long(result), mebibytes(result["disk_bytes"])]
        for result in run.under("versus/checkpoint")
        if result.part(-1) != "disk"
    )
    return table("Work | Times as long as without (range) | Peak on disk", rows)
