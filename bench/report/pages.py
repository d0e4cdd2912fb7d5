"""The report's pages. A section or a page with nothing to show is left out."""

import os
from collections.abc import Callable
from pathlib import Path

from report import plots, summary, tables
from report.formats import table
from report.results import Run
from report.running import ROOT, Failure

TITLE = "# Benchmark results"
# Only a page with this in it is ever replaced or removed, so a folder may have others.
MARK = "<!-- Written by scripts/bench, which replaces this page. -->"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def section(title: str, note: str, *contents: str) -> str:
    return paragraphs(f"## {title}", note, *contents) if any(contents) else ""


def comparisons(run: Run) -> str:
    puzzles = ("robots", "superqueens", "tiles", "blocks", "hard")
    return paragraphs(
        section(
            "Baselines",
            "A baseline is a plain program of our own, on one thread. Those with names are in"
            " `bench/baselines/`. `tiles_ida` takes minutes, so it goes through Korf's boards once,"
            " and repeats only those on which it is close to fanout.",
            tables.duels(run.under(*(f"versus/{puzzle}" for puzzle in puzzles))),
        ),
        section(
            "Peers",
            "A peer is someone else's program. It and fanout run alternately, as whole processes,"
            " at least three times each.",
            tables.peers(run),
        ),
        section(
            "Beyond the baselines",
            "Each stack is solved once, as a whole process on two threads. No baseline finishes"
            " them, so these answers are not checked.",
            tables.tall_stacks(run),
        ),
    )


def scaling(run: Run) -> str:
    return paragraphs(
        section(
            "Threads",
            "A store is where a search keeps its states: see `--store`. The speed-up is against the"
            " fewest threads that were run, and the efficiency is its share of the ideal.",
            plots.links(run, "threads"),
            tables.threads(run),
        ),
        section(
            "MPI",
            "Two processes on this machine against one, each with one thread. The time includes"
            " starting MPI.",
            tables.mpi(run),
        ),
        section(
            "A search ten times the size",
            "States a second in the larger search, against the smaller, as whole processes on two"
            " threads. At 1, time grows in proportion to the states.",
            tables.ratios(run.under("versus/tenfold")),
        ),
        section(
            "Visited sets",
            "The same search of the 15-puzzle with the same hash function, keeping every state in"
            " fanout's hash store or in another library's set.",
            plots.links(run, "visited"),
            tables.visited(run),
        ),
        section(
            "The prediction for many cores",
            "**This is no measurement of many cores, and it ignores memory bandwidth.** Each job is"
            " laid out for that many threads and run on one, with every task and lock timed. The"
            " speed-up is all that work over the predicted time. The next column divides a real"
            " run on one thread instead, so it also counts the work that the layout adds. The"
            " longest task and the busiest lock of each parallel loop are summed over the loops.",
            plots.links(run, "prediction"),
            tables.predictions(run),
        ),
        section(
            "Memory rates",
            "How fast all the threads can read this machine's memory, and how near the stores come."
            " The stores look up the successors of pancake stacks, which they must also generate.",
            tables.memory_rates(run),
        ),
    )


def encodings(run: Run) -> str:
    return paragraphs(
        section(
            "RTG",
            "A breadth-first search of `11,23,23,23,23` with extra pairs, on one thread, with no"
            " bound. The memory and the three phases come from a second run, since timing them"
            " slows the search. *Generating* is making a state's successors, *canonicalising* is"
            " choosing one form for states that are symmetric, and *probing* is looking them up.",
            plots.links(run, "encoding-rtg", "encoding-rtg-costs"),
            tables.encodings(run, "rtg", "Pairs"),
        ),
        section(
            "Going Together",
            "Breadth-first searches of several random 9x9 mazes, on one thread, with no bound.",
            plots.links(run, "encoding-robots", "encoding-robots-costs"),
            tables.encodings(run, "robots", "Robots"),
        ),
    )


def algorithms(run: Run) -> str:
    return paragraphs(
        section(
            "Shortest paths",
            "`bfs` searches from the start, and `bidirectional` from both ends. With `+bound`, they"
            " skip the states that a lower bound on the moves rules out. A cell says how many times"
            " as long the method takes as the fastest in its row, on one thread, and in brackets"
            " how many states its last pass finds.",
            plots.links(run, "algorithm"),
            tables.algorithms(run),
        ),
        section(
            "Superqueens by backtracking",
            "Full counts on one thread, by `--split` and `--isa`. `textbook` is the baseline"
            " `superqueens_mirror`, which goes row by row.",
            plots.links(run, "superqueens"),
            tables.superqueens(run),
        ),
        section(
            "The join against backtracking",
            "**These are estimates** of the time on one core, from samples, as `--estimate` makes"
            " them. `--split centre` visits every board, and `--split join` pairs up half-boards.",
            tables.duels(run.under("versus/join"), "Count | `centre` | `join`"),
        ),
        section(
            "Twisty puzzles",
            "fanout against itself, as whole processes on two threads.",
            tables.ratios(run.under("versus/twisty")),
        ),
    )


def rtg(run: Run) -> str:
    return paragraphs(
        section(
            "Against other programs",
            "Both parts of a real input of the puzzle, which each program reads as sentences. A"
            " layout gives the floors of each pair's generator and microchip. The two programs run"
            " alternately as whole processes, and the times are medians.",
            tables.rtg_peers(run),
        ),
        section(
            "Against a textbook search",
            "Both parts of four real inputs of the puzzle, added up. The baseline, `rtg_textbook`,"
            " is a breadth-first search over sorted pairs.",
            tables.rtg_textbook(run),
        ),
        section(
            "More pairs",
            "The time and peak memory of `fanout rtg --state LAYOUT --extra-pairs N --json`, as a"
            " whole process, which prints every state of the path.",
            tables.many_pairs(run),
        ),
        section(
            "Random starts",
            "The floors with generators are a random set, each pair is of a random kind that is"
            " safe there, and the elevator is with the first generator. Each start is run once as a"
            " whole process. No baseline finishes them, but each solution is replayed under the"
            " rules.",
            tables.random_starts(run),
        ),
        section(
            "Other buildings",
            "Whole processes with `--floors` and `--capacity`, where the time depends far more on"
            " the start. No baseline confirms these answers.",
            tables.buildings(run),
        ),
    )


def large_searches(run: Run) -> str:
    return paragraphs(
        section(
            "A whole table in memory",
            "Every position that can be reached, counted by depth, as a whole process.",
            tables.whole_tables(run),
        ),
        section(
            "The disk store",
            "`--store disk` against the frontier store with no memory limit, on two threads. The"
            " kernel may keep the files in its cache, so this does not show the cost of reading a"
            " slow disk.",
            tables.disk_store(run),
        ),
        section(
            "What a checkpoint costs",
            "A search in memory with `--checkpoint` against the same without, on two threads. Every"
            " layer is written and synced, so the cost depends on the disk.",
            tables.checkpoints(run),
        ),
    )


# For each file: its title, and what writes its sections.
PAGES: dict[str, tuple[str, Callable[[Run], str]]] = {
    "scaling.md": ("Scaling: threads, MPI, visited sets, many cores and memory", scaling),
    "encodings.md": ("Encodings: the time and memory of each", encodings),
    "algorithms.md": ("Algorithms: ways to search and to count", algorithms),
    "comparisons.md": ("Comparisons with baselines and other programs", comparisons),
    "rtg.md": ("RTG: real inputs, more pairs and other buildings", rtg),
    "large-searches.md": ("Large searches: the disk store and checkpoints", large_searches),
}


def index(out: Path) -> str:
    """The pages that are there, whoever wrote them."""
    others = sorted({file.name for file in out.glob("*.md")} - {"README.md", *PAGES})
    rows = []
    for name in [*PAGES, *others]:
        if (out / name).is_file():
            title = (out / name).read_text(errors="replace").partition("\n")[0].lstrip("# ")
            rows.append(
                [f"[{title or name}]({name})", "This run" if name in PAGES else "Elsewhere"]
            )
    return table("Page | Its figures are from", rows)


def front_page(run: Run, out: Path) -> str:
    manual = os.path.relpath(ROOT / "docs/benchmarks.md", out.resolve())
    return paragraphs(
        section("How does it scale?", "", summary.scaling(run)),
        section("Which encoding should I choose?", "", summary.encodings(run)),
        plots.links(run, "threads", "prediction"),
        plots.links(run, "encoding-rtg", "encoding-robots"),
        section("Method", summary.method(run), f"[The manual]({manual}) says how to make a run."),
        section("The tables", "", index(out)),
    )


def check_folder(out: Path) -> None:
    for page in (out / name for name in ["README.md", *PAGES]):
        text = page.read_text(errors="replace") if page.exists() else MARK
        if MARK not in text and not text.startswith(TITLE):
            raise Failure(
                f"{page} is not a benchmark report, and would be overwritten; choose another --out"
            )
    out.mkdir(parents=True, exist_ok=True)


def write(run: Run, out: Path) -> None:
    plots.draw_all(run, out / "plots")
    method = "[The front page](README.md#method) describes the machine and the method."
    for name, (title, sections_of) in PAGES.items():
        (out / name).unlink(missing_ok=True)
        if sections := sections_of(run):
            (out / name).write_text(paragraphs(f"# {title}", method, sections, MARK) + "\n")
    (out / "README.md").write_text(paragraphs(TITLE, front_page(run, out), MARK) + "\n")
