"""The front page's sentences. They come from the run, so they are true of its machine."""

from collections import defaultdict

from report.formats import figure, job_title, plural
from report.results import Result, Run


def span(values: list[float]) -> str:
    """From the least to the greatest."""
    return " to ".join(dict.fromkeys([figure(min(values)), figure(max(values))]))


def bullets(sentences: list[str]) -> str:
    return "\n".join(f"- {sentence}" for sentence in sentences if sentence)


def measured_scaling(run: Run) -> str:
    """Of the most threads that were run, against the fewest."""
    counts = sorted({result.size for result in run.under("threads")})
    speed_ups = {
        job_title(job): results[0].seconds / results[-1].seconds
        for job, results in run.series("threads").items()
        if [results[0].size, results[-1].size] == [counts[0], counts[-1]]
    }
    if len(counts) < 2 or not speed_ups:
        return ""
    worst, *others = sorted(speed_ups, key=speed_ups.__getitem__)
    jobs = f"Best: {others[-1]}. Worst: {worst}." if others else f"The job: {worst}."
    return (
        f"**Measured:** {counts[-1]} threads are **{span(list(speed_ups.values()))} times as fast**"
        f" as {counts[0]}, on a machine with {plural(run.context['cores'], 'core')}. {jobs}"
    )


def predicted_scaling(run: Run) -> str:
    speed_ups = defaultdict(list)
    for result in run.under("prediction"):
        speed_ups[result.size].append(result["speed_up"])
    spans = ", ".join(f"{span(values)} on {cores} cores" for cores, values in speed_ups.items())
    sentence = f"**Predicted, not measured:** a speed-up of {spans}. That ignores memory bandwidth."
    return sentence if spans else ""


def scaling(run: Run) -> str:
    return bullets([measured_scaling(run), predicted_scaling(run)])


def against(rival: Result, best: Result) -> str:
    if min(rival.times) <= max(best.times) and min(best.times) <= max(rival.times):
        return f"`{rival.part(2)}` is level, within the noise"
    return f"`{rival.part(2)}` takes {figure(rival.seconds / best.seconds)} times as long"


def best_encoding(run: Run, puzzle: str, title: str, unit: str) -> str:
    """The fastest at the largest size, against each other at the largest size that both reach."""
    results = run.under(f"encoding/{puzzle}")
    if not results:
        return ""
    best = min(results, key=lambda result: (-result.size, result.seconds))
    own = {result.size: result for result in results if result.part(2) == best.part(2)}
    rivals = {r.part(2): r for r in results if r.size in own and r.part(2) != best.part(2)}
    if not rivals:
        return ""
    others = [
        against(rival, own[rival.size]) + f" ({rival.size} {unit})" * (rival.size != best.size)
        for rival in sorted(rivals.values(), key=lambda r: (-r.size, r.seconds))
    ]
    smallest = min(results, key=lambda r: (-r.size, r["bytes_per_state"] * r["items"]))
    return (
        f"**{title}: `{best.part(2)}`** is the fastest with {best.size} {unit}, the most that were"
        f" run. Beside it, {'; '.join(others)}. `{smallest.part(2)}` takes the least memory."
    )


def encodings(run: Run) -> str:
    return bullets(
        [
            best_encoding(run, "rtg", "RTG", "pairs"),
            best_encoding(run, "robots", "Going Together", "robots"),
        ]
    )


def method(run: Run) -> str:
    context = run.context
    compiler = f", {context['compiler']} `{context['flags']}`" if "compiler" in context else ""
    date = f" on {context['date'][:10]}" if "date" in context else ""
    return bullets(
        [
            f"Machine: {context['cpu']}. **It has {plural(context['cores'], 'core')}; nothing here"
            f" was measured on more.** fanout counts queens on `{context['instruction_set']}`,"
            " unless a row names another instruction set.",
            f"Build: commit {context['commit']}{compiler}. The baselines also get `-march=native`.",
            f"Run: `scripts/bench`, size {context['size']}, which took"
            f" {plural(round(context['seconds'] / 60), 'minute')}{date}.",
            "Repetitions: a figure is the median of three or five, unless its table says otherwise,"
            " and ± is half their range. A plot's error bars are that whole range. Each repetition"
            " checks its answer, and all are in [raw/benchmarks.json](raw/benchmarks.json).",
            "Ratios: the two sides of a comparison run one after the other in each repetition, and"
            ' the figure is the median of their ratios. "Times as fast" below 1 is a loss.',
            f"Noise: the load was {context['load_before']:.2f} before the run, and other work took"
            f" {context['foreign_cores']:.2f} cores during it.",
            *(f"**{warning}**" for warning in run.warnings()),
        ]
    )
