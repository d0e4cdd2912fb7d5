"""A run's raw JSON, summed up as medians with their spread."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from report.running import Failure


def spread_of(values: list[float]) -> float:
    """Half the range, as a fraction of the median."""
    return (max(values) - min(values)) / 2 / median(values)


@dataclass
class Result:
    name: str
    repetitions: list[dict[str, Any]]
    # Those whose names differ from its own only in the last part, itself among them.
    series: list["Result"] = field(default_factory=list, repr=False, compare=False)

    def part(self, index: int) -> str:
        return self.name.split("/")[index]

    @property
    def size(self) -> int:
        """The number that ends the name: threads, cores, pairs, robots or a board's side."""
        return int(self.part(-1))

    @property
    def title(self) -> str:
        """That of its job, which its series shares."""
        return self.text("label") if self.has("label") else self.part(-2)

    def text(self, key: str) -> str:
        return str(self.repetitions[0][key])

    def has(self, counter: str) -> bool:
        return counter in self.repetitions[0]

    def values(self, counter: str) -> list[float]:
        return [float(row[counter]) for row in self.repetitions]

    def __getitem__(self, counter: str) -> float:
        return median(self.values(counter))

    @property
    def times(self) -> list[float]:
        return [milliseconds / 1000 for milliseconds in self.values("real_time")]

    @property
    def seconds(self) -> float:
        return median(self.times)

    @property
    def rate(self) -> float:
        return self["items"] / self.seconds

    @property
    def gains(self) -> list[float]:
        """How many times as fast as its baseline it was, in each repetition."""
        pairs = zip(self.values("baseline_seconds"), self.times, strict=True)
        return [theirs / ours for theirs, ours in pairs]

    @property
    def speed_ups(self) -> list[float]:
        """Against the first of its series, in each repetition."""
        pairs = zip(self.series[0].times, self.times, strict=True)
        return [first / ours for first, ours in pairs]

    @property
    def speed_up(self) -> float:
        return median(self.speed_ups)


@dataclass
class Run:
    context: dict[str, Any]
    results: list[Result]
    peers: list[Result]

    def under(self, prefix: str) -> list[Result]:
        return [result for result in self.results if result.name.startswith(prefix)]

    def shown(self, pattern: str) -> list[Result]:
        # A table of RTG's peers has the time of whole processes, which should stand only once.
        has_rtg_peer = any(peer.part(1) == "rtg" for peer in self.peers)
        return [
            result
            for result in self.results + self.peers
            if re.match(pattern, result.name)
            and not (has_rtg_peer and result.name == "versus/rtg/process")
        ]

    def warnings(self) -> list[str]:
        warnings = []
        if self.context["foreign_cores"] > 0.1:
            warnings.append(
                f"The machine was noisy: other work took {self.context['foreign_cores']:.2f} cores."
            )
        unsteady = sum(spread_of(result.times) > 0.1 for result in self.results)
        if unsteady > len(self.results) / 10:
            warnings.append(
                f"The machine was noisy: {unsteady} of {len(self.results)} benchmarks spread by"
                " more than ±10%."
            )
        return warnings


def peer_result(peer: dict[str, Any]) -> Result:
    """In the form of a versus/ benchmark, with the peer as its baseline."""
    name = f"peer/rtg/1{peer['layout'].replace(',', '')}" if peer["layout"] else "peer/other"
    repetitions = [
        peer | {"real_time": 1000 * ours, "baseline_seconds": theirs}
        for theirs, ours in zip(peer["times"], peer["our_times"], strict=True)
    ]
    return Result(name, repetitions)


def results_in(rows: list[dict[str, Any]]) -> list[Result]:
    results: dict[str, Result] = {}
    series: dict[str, list[Result]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: int(row["family_index"])):
        name = row["name"].partition("/iterations:")[0]
        if name not in results:
            results[name] = Result(name, [], series[name.rpartition("/")[0]])
            results[name].series.append(results[name])
        results[name].repetitions.append(row)
    return list(results.values())


def load(path: Path) -> Run:
    file = path / "raw/benchmarks.json" if path.is_dir() else path
    try:
        raw = json.loads(file.read_text())
        results = results_in(raw["benchmarks"])
        return Run(raw["context"], results, [peer_result(peer) for peer in raw.get("peers", [])])
    except (ValueError, KeyError, TypeError) as fault:
        raise Failure(f"{file} is not a benchmark run's JSON ({fault})") from fault
