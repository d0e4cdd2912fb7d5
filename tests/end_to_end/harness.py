"""Runs the built programs as a user would."""

import fcntl
import json
import os
import shlex
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FANOUT_BUILD", ROOT / "build/release"))
FIVE_PAIRS = ROOT / "puzzles/rtg/examples/five-pairs.txt"
TWO_PAIRS = ROOT / "puzzles/rtg/examples/two-pairs.txt"
JUDGE = ROOT / "puzzles/robots/examples/judge.txt"
COURTYARD = ROOT / "puzzles/robots/examples/courtyard.txt"
HARDEST_LOT = ROOT / "docs/examples/hardest-lot.txt"
WHEELS = ROOT / "puzzles/twisty/examples/wheels.tws"
POCKET_CUBE = ROOT / "puzzles/twisty/examples/2x2x2.tws"
CUBE = ROOT / "puzzles/twisty/examples/3x3x3.tws"

IS_SLOW_BUILD = os.environ.get("FANOUT_BUILD_TYPE") != "Release"

# OEIS A051223.
SUPERQUEENS = {12: 156, 16: 202900, 17: 1330622, 18: 8924976, 19: 64492432, 20: 495864256}


# Makes a count last many times as long, and a save come long before its end.
SLOWLY = "--split first-row --isa portable -t 1"

# Only a hang takes this long, however slow the machine.
PATIENCE = 600


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never came true")
        time.sleep(0.01)


def has_progress(checkpoint):
    return checkpoint.exists() and "\ndone " in checkpoint.read_text()


def saved_layers(checkpoint):
    manifest = checkpoint / "manifest"
    return manifest.read_text().count("ward ") if manifest.exists() else 0


def is_locked(path):
    with path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


class Case(unittest.TestCase):
    """Each test runs in an empty folder of its own, with the programs on its PATH."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.program = ["fanout"]
        self.environment = {**os.environ, "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"}
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "cache")

    def call(self, command, code=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        if "stdin" not in options:
            options.setdefault("input", "")
        options.setdefault("timeout", PATIENCE)
        result = subprocess.run(
            command, cwd=self.folder, env=self.environment, text=True, **options
        )
        self.assertEqual(result.returncode, code, f"{command}\n{result.stdout}\n{result.stderr}")
        return result

    def fanout(self, arguments, code=0, **options):
        return self.call(self.program + shlex.split(arguments), code, **options)

    def out(self, arguments, code=0, **options):
        return self.fanout(arguments, code, **options).stdout

    def records(self, arguments, code=0, **options):
        lines = self.out(arguments + " --json", code, **options).splitlines()
        return [json.loads(line) for line in lines]

    def start(self, arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        options.setdefault("stdin", subprocess.DEVNULL)
        process = subprocess.Popen(
            self.program + shlex.split(arguments),
            cwd=self.folder,
            env=self.environment,
            text=True,
            **options,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def assert_has(self, record, **expected):
        self.assertEqual({key: record.get(key) for key in expected}, expected)

    def assert_refused(self, arguments, *parts, code=2, **options):
        result = self.fanout(arguments, code, **options)
        self.assertEqual(result.stdout or "", "", arguments)
        for part in parts:
            self.assertIn(part, result.stderr)
        return result
