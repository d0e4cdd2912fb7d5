"""Times a program that the user has built, taking turns with fanout."""

import argparse
import json
import re
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from report.running import PROGRAMS, Failure, git

# A word in the peer's name picks the job that it is given to do.
# All are on one thread, as most peers are.
JOBS = {
    "superqueens": "superqueens 18 -t 1",
    "queens": "queens 18 -t 1",
    "pancake": "pancake 11 --store bits -t 1",
    "twsearch": "pancake 11 --store bits -t 1",
    "tiles": "tiles 4x4 --max-depth 23 --store hash -t 1",
    "rtg": "rtg --state 11,23,23,23,23 -t 1",
    "aoc": "rtg --state 11,23,23,23,23 -t 1",
}
LEAST_SECONDS = 0.3  # A job of milliseconds gets more turns.


@dataclass
class Peer:
    name: str
    command: str
    job: str


def parse(text: str) -> Peer:
    """NAME=COMMAND, or NAME:FANOUT ARGUMENTS=COMMAND for any other job."""
    head, _, command = text.partition("=")
    name, _, job = head.partition(":")
    job = job or next((job for word, job in JOBS.items() if word in name.lower()), "")
    if not name or not command:
        raise argparse.ArgumentTypeError("expected NAME=COMMAND")
    if not job:
        raise argparse.ArgumentTypeError(
            f"which job is {name} to be compared on? Put one of {', '.join(JOBS)} in its name,"
            f" or write '{name}:queens 16=COMMAND'"
        )
    return Peer(name, command, job)


def timed(command: str) -> tuple[float, str]:
    print(f"Timing {command}", file=sys.stderr)
    start = time.perf_counter()
    result = subprocess.run(
        command,
        shell=True,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if result.returncode != 0:
        raise Failure(f"`{command}` exited with {result.returncode}: {result.stderr.strip()}")
    return time.perf_counter() - start, result.stdout


def verdict(ours: str, theirs: str) -> str:
    """Whether the peer printed fanout's answers: its count, its moves or every layer."""
    answers = []
    for record in map(json.loads, ours.splitlines()):
        answers += [
            str(value) for value in record.get("layers", [record.get("count", record.get("moves"))])
        ]
    if set(answers) <= set(re.findall(r"\d+", theirs)):
        return f"the same {len(answers)} layers" if len(answers) > 2 else ", ".join(answers)
    return "NOT fanout's answer: " + " ".join(theirs.split())[-60:]


def without_folders(command: str) -> str:
    """They mean nothing to a reader."""
    return re.sub(r"[^\s<>]*/", "", command)


def race(peer: Peer, rounds: int) -> dict[str, Any]:
    our_command = f"{shlex.quote(str(PROGRAMS / 'fanout'))} {peer.job} --json"
    turns = [(timed(peer.command), timed(our_command)) for _ in range(rounds)]
    while sum(theirs[0] + ours[0] for theirs, ours in turns) < LEAST_SECONDS:
        turns.append((timed(peer.command), timed(our_command)))
    program = Path(shlex.split(peer.command)[0])
    return {
        "name": peer.name,
        "revision": (program.exists() and git(program.parent, "rev-parse", "--short", "HEAD"))
        or "unknown",
        "command": without_folders(peer.command),
        "job": without_folders(peer.job),
        "result": verdict(turns[-1][1][1], turns[-1][0][1]),
        "times": [theirs[0] for theirs, _ in turns],
        "our_times": [ours[0] for _, ours in turns],
    }
