"""Times a program that the user has built, alternating it with fanout."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from report.running import PROGRAMS, Failure, revision_of

RTG_JOB = "rtg -t 1"  # On each of RTG_LAYOUTS, from standard input.
# The floors of each pair's generator and microchip, in four real inputs of the puzzle.
RTG_LAYOUTS = ["11,23,23,23,23", "11,11,22,22,23", "11,11,11,12,12", "11,12,12,33,33"]

# A word in the peer's name picks the job that it is given to do.
# All are on one thread, as most peers are.
JOBS = {
    "superqueens": "superqueens 18 -t 1",
    "queens": "queens 18 -t 1",
    "pancake": "pancake 11 --store bits -t 1",
    "twsearch": "pancake 11 --store bits -t 1",
    "tiles": "tiles 4x4 --max-depth 23 --store hash -t 1",
    "rtg": RTG_JOB,
    "aoc": RTG_JOB,
}
LEAST_SECONDS = 2  # A job of milliseconds gets more repetitions.


@dataclass
class Peer:
    name: str
    command: str
    job: str


@dataclass
class Finished:
    seconds: float
    output: str
    has_read_input: bool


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


def in_sentences(layout: str) -> str:
    """An RTG layout as the puzzle words it."""
    elements = ["radium", "barium", "thorium", "cerium", "xenon"]
    text = ""
    for floor, ordinal in zip("1234", ["first", "second", "third", "fourth"], strict=True):
        items = [
            f"a {element}{kind}"
            for element, pair in zip(elements, layout.split(","), strict=True)
            for kind, place in zip([" generator", "-compatible microchip"], pair, strict=True)
            if place == floor
        ]
        *others, last = items or ["nothing relevant"]
        listed = f"{', '.join(others)} and {last}" if others else last
        text += f"The {ordinal} floor contains {listed}.\n"
    return text


def needs_shell(command: str) -> bool:
    return bool(re.search(r"[][|&;<>(){}$`*?~#\n]", command)) or not shutil.which(
        shlex.split(command)[0]
    )


def timed(command: str, in_shell: bool, text: str) -> Finished:
    """Input and output are files, so that the program never waits for this one."""
    words = ["sh", "-c", command] if in_shell else shlex.split(command)
    with (
        tempfile.TemporaryFile("w+") as stdin,
        tempfile.TemporaryFile("w+", errors="replace") as stdout,
        tempfile.TemporaryFile("w+", errors="replace") as stderr,
    ):
        stdin.write(text)
        stdin.seek(0)
        start = time.perf_counter()
        code = subprocess.call(words, stdin=stdin, stdout=stdout, stderr=stderr)
        seconds = time.perf_counter() - start
        stdout.seek(0)
        stderr.seek(0)
        if code != 0:
            raise Failure(f"`{command}` exited with {code}: {stderr.read().strip()}")
        return Finished(seconds, stdout.read(), os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0)


def answers_in(output: str) -> list[str]:
    """fanout's count, its moves or every layer."""
    if output.startswith("Part 1"):
        return re.findall(r": (\d+)", output)
    return [
        str(value)
        for record in map(json.loads, output.splitlines())
        for value in record.get("layers", [record.get("count", record.get("moves"))])
    ]


def verdict(ours: str, theirs: str) -> str:
    answers = answers_in(ours)
    if not set(answers) <= set(re.findall(r"\d+", theirs)):
        return "NOT fanout's answer: " + " ".join(theirs.split())[-60:]
    return f"the same {len(answers)} layers" if '"layers"' in ours else ", ".join(answers)


def without_folders(command: str) -> str:
    """They mean nothing to a reader."""
    return re.sub(r"[^\s<>]*/", "", command)


def race(peer: Peer, is_smoke: bool, layout: str = "") -> dict[str, Any]:
    print(f"Timing {peer.command}", layout, file=sys.stderr)
    # RTG's JSON has the whole path, which would be a part of so short a job.
    ours = f"{shlex.quote(str(PROGRAMS / 'fanout'))} {peer.job}{'' if layout else ' --json'}"
    text = in_sentences(layout) if layout else ""
    # A shell's start-up would hide the difference between two quick programs. So both get one only
    # if either needs it.
    in_shell = needs_shell(peer.command) or needs_shell(ours)
    least_repetitions, least_seconds = (1, 0) if is_smoke else (3, LEAST_SECONDS)
    times: list[float] = []
    our_times: list[float] = []
    while len(times) < least_repetitions or sum(times + our_times) < least_seconds:
        theirs, own = timed(peer.command, in_shell, text), timed(ours, in_shell, text)
        times.append(theirs.seconds)
        our_times.append(own.seconds)
    paths = [Path(word) for word in shlex.split(peer.command) if "/" in word]
    program = next((path for path in paths if shutil.which(path)), None)
    return {
        "name": peer.name,
        "revision": revision_of(program.parent) if program else "unknown",
        "command": without_folders(peer.command),
        "job": without_folders(peer.job),
        "layout": layout,
        "result": verdict(own.output, theirs.output),
        "times": times,
        "our_times": our_times,
    }


def races(peer: Peer, is_smoke: bool) -> list[dict[str, Any]]:
    if peer.job != RTG_JOB:
        return [race(peer, is_smoke)]
    # A peer that has an input of its own is taken to have the first layout.
    takes_layouts = timed(peer.command, True, in_sentences(RTG_LAYOUTS[0])).has_read_input
    layouts = RTG_LAYOUTS if takes_layouts else RTG_LAYOUTS[:1]
    return [race(peer, is_smoke, layout) for layout in layouts]
