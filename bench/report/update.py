"""Puts the figures of a filtered run into an earlier run's, for --update."""

import json
import re
from pathlib import Path
from typing import Any

from report.results import load
from report.running import Failure, describe_machine, list_benchmarks


def earlier_run(out: Path, size: str) -> dict[str, Any]:
    """Its raw JSON. Figures from two machines, or of two sizes, must not share a report."""
    context = load(out).context
    now = describe_machine() | {"size": size}
    for key in ("cpu", "cores", "instruction_set", "size"):
        if context[key] != now[key]:
            raise Failure(f"the report in {out} has {key} {context[key]}, not {now[key]}")
    raw: dict[str, Any] = json.loads((out / "raw/benchmarks.json").read_text())
    return raw


def merged(earlier: dict[str, Any], later: dict[str, Any], pattern: str) -> dict[str, Any]:
    """What the pattern matches is replaced, even if there is no such benchmark any more.

    A peer that was timed again replaces its earlier times on that job.
    """
    places = {name: place for place, name in enumerate(list_benchmarks("."))}
    again = {row["name"] for row in later["benchmarks"]}
    kept = [
        row
        for row in earlier["benchmarks"]
        if row["name"] not in again and not re.search(pattern, row["name"])
    ]
    rows = [
        row | {"family_index": places.get(row["name"], len(places))}
        for row in kept + later["benchmarks"]
    ]
    updates = [old for old in earlier["context"].get("updates", []) if old["filter"] != pattern]
    if again:
        updates.append(later["context"] | {"filter": pattern})
    peers = {
        (peer["name"], peer["job"], peer["layout"]): peer
        for peer in earlier.get("peers", []) + later["peers"]
    }
    return {
        "context": earlier["context"] | {"updates": updates},
        "benchmarks": rows,
        "peers": list(peers.values()),
    }
