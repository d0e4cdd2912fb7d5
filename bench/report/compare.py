"""What changed between two runs, beyond their noise."""

from report.formats import change, table, timing
from report.results import Result, Run
from report.running import Failure

LEAST_CHANGE = 1.05


def is_beyond_noise(old: Result, new: Result) -> bool:
    """Every repetition of one must be clearly slower than every repetition of the other."""
    faster, slower = sorted([old.times, new.times], key=min)
    return min(slower) > LEAST_CHANGE * max(faster)


def changes(old: Run, new: Run) -> str:
    if old.context.get("size") != new.context.get("size"):
        raise Failure("the two runs have different sizes, so their jobs differ")
    before = {result.name: result for result in old.results}
    pairs = [(before[result.name], result) for result in new.results if result.name in before]
    rows = [
        [b.name, timing(a.times), timing(b.times), change(b.seconds / a.seconds)]
        for a, b in pairs
        if is_beyond_noise(a, b)
    ]
    unmatched = len(old.results) + len(new.results) - 2 * len(pairs)
    summary = f"{len(rows)} of {len(pairs)} changed beyond the noise; {unmatched} are unmatched."
    return f"{table(['Benchmark', 'Old', 'New', 'Change'], rows)}\n\n{summary}".strip()
