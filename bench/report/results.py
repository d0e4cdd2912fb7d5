"""A run's raw JSON, summed up as medians with their spread."""

import json
from collections import defaultdict
from dataclasses import dataclass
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

    def part(self, index: int) -> str:
        return self.name.split("/")[index]

    @property
    def size(self) -> int:
        """The number that ends the name: threads, cores, pairs, robots or a board's side."""
        return int(self.part(-1))

    @property
    def label(self) -> str:
        return str(self.repetitions[0]["label"])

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


@dataclass
class Run:
    context: dict[str, Any]
    results: list[Result]
    peers: list[dict[str, Any]]

    def under(self, *prefixes: str) -> list[Result]:
        folders = tuple(prefix + "/" for prefix in prefixes)
        return [result for result in self.results if (result.name + "/").startswith(folders)]

    def series(self, prefix: str) -> dict[str, list[Result]]:
        """Results by the part of their name between the prefix and the last slash."""
        groups = defaultdict(list)
        for result in self.under(prefix):
            groups[result.name[len(prefix) + 1 :].rpartition("/")[0]].append(result)
        return groups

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


def load(path: Path) -> Run:
    file = path / "raw/benchmarks.json" if path.is_dir() else path
    try:
        raw = json.loads(file.read_text())
        groups = defaultdict(list)
        for row in sorted(raw["benchmarks"], key=lambda row: int(row["family_index"])):
            groups[row["name"].partition("/iterations:")[0]].append(row)
        return Run(
            raw["context"], [Result(*group) for group in groups.items()], raw.get("peers", [])
        )
    except (ValueError, KeyError, TypeError) as fault:
        raise Failure(f"{file} is not a benchmark run's JSON ({fault})") from fault
