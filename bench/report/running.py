"""Runs the Google Benchmark program, and notes what it ran on."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("FANOUT_BUILD", ROOT / "build/release")) / "bin"
BENCH = PROGRAMS / "fanout_bench"


class Failure(Exception):
    """Ends the run with a message."""


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def list_benchmarks(pattern: str) -> list[str]:
    return output_of(BENCH, "--benchmark_list_tests", f"--benchmark_filter={pattern}").split()


def run_benchmarks(pattern: str, names: list[str]) -> dict[str, Any]:
    """Repetitions are shuffled together, so that a noisy minute does not fall on one benchmark."""
    if not names:
        return {"context": {}, "benchmarks": []}
    with tempfile.NamedTemporaryFile() as output:
        command = [
            str(BENCH),
            f"--benchmark_filter={pattern}",
            f"--benchmark_out={output.name}",
            "--benchmark_enable_random_interleaving",
        ]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            chatter = follow(process, len(names))
        if process.returncode != 0:
            raise Failure("a benchmark failed:\n" + "".join(chatter))
        raw: dict[str, Any] = json.loads(
            re.sub(r"-?(NaN|Infinity)", "null", Path(output.name).read_text())
        )
    for private in ("host_name", "executable"):
        raw["context"].pop(private, None)
    raw["benchmarks"] = [row for row in raw["benchmarks"] if row["run_type"] == "iteration"]
    return raw


def follow(process: "subprocess.Popen[str]", total: int) -> list[str]:
    """Shows each benchmark as it finishes. Returns the lines that are not results."""
    start = time.monotonic()
    print(
        f"Running {total} benchmarks; their repetitions are shuffled, so most finish late.",
        file=sys.stderr,
    )
    finished: set[str] = set()
    chatter = []
    for line in process.stdout or []:
        name, is_result, _ = line.partition("/iterations:")
        if not is_result or "ERROR" in line:
            chatter.append(line)
        elif name not in finished:
            finished.add(name)
            print(
                f"[{len(finished)}/{total}, {time.monotonic() - start:.0f} s] {name}",
                file=sys.stderr,
            )
    return chatter


def revision_of(folder: Path) -> str:
    return output_of("git", "-C", folder, "rev-parse", "--short", "HEAD") or "unknown"


def describe_machine() -> dict[str, Any]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    changed = output_of("git", "-C", ROOT, "status", "-s", "engine", "puzzles", "bench", "cmake")
    info = json.loads(subprocess.check_output([PROGRAMS / "fanout", "info", "--json"]))
    return {
        "instruction_set": info["instruction_sets"][0],
        "cpu": model[1] if model else os.uname().machine,
        "cores": info["threads"],
        "commit": revision_of(ROOT) + (" with changes" if changed else ""),
    }


class NoiseWatch:
    """Measures the processor time that goes to anything but this run."""

    def __init__(self) -> None:
        self.load = os.getloadavg()[0]
        self.start = time.monotonic()
        self.foreign_at_start = self.foreign_seconds()

    @staticmethod
    def foreign_seconds() -> float:
        user, nice, system, _, _, _, _, stolen = map(
            int, Path("/proc/stat").read_text().split()[1:9]
        )
        return (user + nice + system + stolen) / os.sysconf("SC_CLK_TCK") - sum(os.times()[:4])

    def report(self) -> dict[str, float]:
        seconds = time.monotonic() - self.start
        foreign = max(self.foreign_seconds() - self.foreign_at_start, 0)
        return {"load_before": self.load, "foreign_cores": foreign / seconds, "seconds": seconds}
