"""The report's page: a section for each topic that was run."""

from report.formats import amount, duration, figure, ratio, table, timing
from report.results import Result, Run
from report.running import TITLE

WORK = "Time | States or boards | A second | Peak bytes a state"


def work(result: Result) -> list[str]:
    # Below this, the process's own memory drowns that of the states; and boards are not stored.
    is_large = result["items"] > 1e5 or result.name.startswith("encoding/")
    has_memory = result.has("bytes_per_state") and is_large and "superqueens" not in result.name
    memory = figure(result["bytes_per_state"]) if has_memory else ""
    return [timing(result.times), amount(result["items"]), amount(result.rate), memory]


def method(run: Run) -> str:
    context = run.context
    cores = context["cores"]
    lines = [
        f"- Machine: {context['cpu']}. **It has {cores} core{'s' * (cores != 1)}; nothing here"
        " was measured on more.**",
        f"- Build: commit {context['commit']}, {context.get('compiler', '')}"
        f" `{context.get('flags', '')}`. The baselines also get `-march=native`.",
        f"- fanout counts queens on `{context['instruction_set']}`, unless a row names another"
        " instruction set. The baselines use one thread.",
        f"- Run: `scripts/bench`, size {context['size']}, {context.get('date', '')[:10]},"
        f" {context['seconds'] / 60:.0f} minutes."
        f" Load before it: {context['load_before']:.2f}. Other work during it:"
        f" {context['foreign_cores']:.2f} cores.",
        "- Figures are medians of three or five repetitions, and ± is half their range. Every"
        " repetition checked its answer. A plot's error bars are that whole range."
        " They are all in [raw/benchmarks.json](raw/benchmarks.json).",
    ]
    return "\n".join(lines + [f"- **{warning}**" for warning in run.warnings()])


def verdict(run: Run, goal: float, is_met: bool) -> str:
    if goal == 0:
        return "none"
    if run.context["size"] not in ("small", "large"):
        return "none at this size"
    return f"{goal:.3g}: " + ("met" if is_met else "**missed**")


def target_memory(result: Result) -> str:
    if result.has("goal_bytes_per_state"):
        goal = result["goal_bytes_per_state"]
        return f"{figure(result['bytes_per_state'])} bytes a state (goal: {goal:g})"
    if result.has("goal_disk_bytes_per_state"):
        each = figure(result["disk_bytes"] / result["items"])
        goal = result["goal_disk_bytes_per_state"]
        memory = f"{result['peak_bytes'] / 2**20:,.0f} MiB"
        return f"{memory}, and {each} bytes a state on disk (goal: {goal:g})"
    if result.has("goal_memory_share"):
        whose = "rank 0 has " if result.part(1) == "mpi" else ""
        goal = result["goal_memory_share"]
        return f"{whose}{result['memory_share']:.0%} of the baseline's (goal: {goal:.0%})"
    return f"{result['peak_bytes'] / 2**20:,.0f} MiB" if result.has("peak_bytes") else ""


def targets(run: Run) -> str:
    rows = (
        [
            result.repetitions[0]["label"],
            duration(result["baseline_seconds"]),
            duration(result.seconds),
            ratio(result.values("ratio")),
            verdict(run, result["goal"], result["ratio"] >= result["goal"]),
            target_memory(result),
        ]
        for result in run.under("target")
    )
    return table("Work | Baseline | fanout | Times as fast (range) | Goal | Peak memory", rows)


def tall_stacks(run: Run) -> str:
    rows = (
        [result.part(2), duration(result.seconds), duration(result["worst_seconds"])]
        for result in run.under("hard/tall-stacks")
    )
    return table("Pancakes | Median | Worst", rows)


def random_starts(run: Run) -> str:
    rows = (
        [
            result.part(2),
            f"{result['starts']:.0f}",
            f"{result['settled']:.0f}",
            f"{result['unsolvable']:.0f}",
            duration(result.seconds),
            duration(result["worst_seconds"]),
        ]
        for result in run.under("rtg/random-starts")
    )
    return table("Pairs | Starts | Settled in 10 s | Of those, unsolvable | Median | Worst", rows)


def peers(run: Run) -> str:
    rows = (
        [
            peer["name"],
            peer["revision"],
            f"`{peer['command']}`",
            f"`{peer['result']}`",
            timing(peer["times"]),
            f"`{peer['job']}`",
            timing(peer["our_times"]),
            ratio(
                [
                    theirs / ours
                    for theirs, ours in zip(peer["times"], peer["our_times"], strict=True)
                ]
            ),
        ]
        for peer in run.peers
    )
    return table(
        "Peer | Revision | Command | Its result | Its time | fanout's job | Time | Times as"
        " fast (range)",
        rows,
    )


def threads(run: Run) -> str:
    rows = []
    for job, results in run.series("threads").items():
        for result in results:
            speed_up = results[0].seconds / result.seconds
            efficiency = speed_up * int(results[0].part(-1)) / int(result.part(-1))
            rows.append(
                [job, result.part(-1), *work(result), figure(speed_up), f"{efficiency:.0%}"]
            )
    return table(f"Job | Threads | {WORK} | Speed-up | Efficiency", rows)


def encodings(run: Run, puzzle: str, unit: str) -> str:
    rows = (
        [
            result.part(-1),
            result.part(2),
            f"{result['state_bytes']:.0f}",
            *work(result),
            *(duration(result[phase]) for phase in ("generating", "canonicalising", "probing")),
        ]
        for result in sorted(
            run.under(f"encoding/{puzzle}"), key=lambda result: int(result.part(-1))
        )
    )
    return table(
        f"{unit} | Encoding | State's bytes | {WORK} | Generating | Canonicalising | Probing", rows
    )


def visited(run: Run) -> str:
    return table(
        f"Set | Threads | {WORK}",
        ([result.part(1), result.part(2), *work(result)] for result in run.under("visited")),
    )


def algorithms(run: Run) -> str:
    rows = []
    for job, results in run.series("algorithm").items():
        best = min(result.seconds for result in results)
        rows += [
            [
                job,
                result.part(-1),
                timing(result.times),
                amount(result["items"]),
                figure(result.seconds / best),
            ]
            for result in results
        ]
    return table("Job | Method | Time | States (last pass) | Times the best", rows)


def superqueens(run: Run) -> str:
    rows = (
        [result.part(1), result.part(2), timing(result.times), amount(result.rate)]
        for result in run.under("superqueens")
    )
    return table("Method | N | Time | Boards a second", rows)


def predictions(run: Run) -> str:
    rows = (
        [
            job,
            result.part(-1),
            ratio(result.values("speed_up")),
            verdict(run, result["goal"], result["speed_up"] >= result["goal"]),
            *(
                duration(result[f"{part}_seconds"])
                for part in ("work", "serial", "longest_task", "lock")
            ),
            amount(result["loops"]),
            ratio(
                [
                    alone / predicted
                    for alone, predicted in zip(
                        result.values("one_thread_seconds"), result.times, strict=True
                    )
                ]
            ),
        ]
        for job, results in run.series("prediction").items()
        for result in results
    )
    return table(
        "Job | Cores | Predicted speed-up (range) | Goal | All the work | Serial | Longest tasks |"
        " Busiest locks | Loops | Against a run on one thread",
        rows,
    )


def limit(run: Run) -> str:
    memory = {result.part(2): result.rate for result in run.under("limit/memory")}
    rows = (
        [
            f"{result.part(2)} {'reads' if result.part(1) == 'memory' else 'store'}",
            timing(result.times),
            amount(result.rate),
            f"{amount(8 * result.rate)}B/s",
            *(
                f"{result.rate / memory[kind]:.1%}" if kind in memory else ""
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


def page(run: Run, plots: dict[str, str]) -> str:
    sections = [
        (
            "Targets",
            "Each repetition runs the baseline and then fanout; the ratio is the median of"
            " those pairs. For the 15-puzzle's layers, costs and MPI, each side first runs once"
            " untimed, so that both find memory in the same state. tiles_ida goes through Korf's"
            " boards once, and fanout solves the whole file after every 15 of them; a board alone"
            " is run seven times if the race is close.",
            targets(run),
        ),
        (
            "Tall stacks",
            "Ten random stacks, each run once as a whole process on two threads. No baseline"
            " finishes them, so these answers are not checked.",
            tall_stacks(run),
        ),
        (
            "Random RTG starts",
            "The floors with generators are a random set, each pair is of a random kind that is"
            " safe there, and the elevator is with the first generator. Each start is run once as a"
            " whole process. No baseline finishes them, but each solution is replayed under the"
            " rules.",
            random_starts(run),
        ),
        (
            "Peers",
            "Other people's programs, taking turns with fanout as whole processes.",
            peers(run),
        ),
        (
            "Threads",
            "Speed-up is against the fewest threads that were run. Each repetition first runs"
            " once untimed.",
            threads(run),
        ),
        (
            "RTG encodings",
            "One thread, one direction, no bound. The phases and the memory are the engine's own"
            " figures, from a second run with `time_phases`.",
            encodings(run, "rtg", "Pairs"),
        ),
        (
            "Going Together encodings",
            "The same, over several random 9x9 mazes.",
            encodings(run, "robots", "Robots"),
        ),
        (
            "Visited sets",
            "The same search of the 15-puzzle with the same hash, keeping every state. Each"
            " repetition first runs once untimed.",
            visited(run),
        ),
        ("Algorithms", "One thread.", algorithms(run)),
        ("Superqueens", "One thread, by split and instruction set.", superqueens(run)),
        (
            "Many cores: a prediction",
            "**Not a measurement of many cores: it ignores memory bandwidth.** Each job is laid out"
            " for so many threads and run on one, with every task and lock timed."
            " The speed-up is all that work over the predicted time. Longest tasks and busiest"
            " locks are summed over the loops. The last column also counts the work that the"
            " layout for many threads adds.",
            predictions(run),
        ),
        (
            "The memory limit",
            "All threads. The stores look up the successors of pancake stacks, which they must"
            " also generate.",
            limit(run),
        ),
    ]
    parts = [TITLE, method(run)]
    for title, remark, body in sections:
        if body:
            parts += [
                f"## {title}",
                remark,
                *([f"![{title}](plots/{plots[title]})"] if title in plots else []),
                body,
            ]
    return "\n\n".join(parts) + "\n"
