"""Searches that stop before the answer."""

import os
import pty
import resource
import signal
from pathlib import Path

from harness import Case, wait_until

HARD_RTG = "rtg --state 11,23,23,23,23 --extra-pairs 90"
FIFTEEN_PUZZLE = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946]  # OEIS A089484.


def catches_signals(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("SigCgt:")[1].split()[0], 16) >> (signal.SIGTERM - 1) & 1


class Limits(Case):
    def test_depth(self):
        stopped = "stopped (depth limit): more than 32 moves\n"
        self.assertEqual(self.out("rtg --state 1123232323 --part 1 --max-depth 32", 3), stopped)
        self.assertEqual(self.out("rtg --state 1123232323 --part 1 --max-depth 33"), "33\n")

    def test_time(self):
        for arguments in (HARD_RTG, "tiles 4x4", "superqueens 25", "queens 32 --list"):
            record = self.records(f"{arguments} --time-limit 0.3s", 3)[-1]
            self.assert_has(record, status="stopped", reason="time", moves=None, count=None)

    def test_peak_memory_stays_near_the_limit(self):
        for arguments in (HARD_RTG, "tiles 4x4 --store hash", "tiles 4x4 --store frontier"):
            (record,) = self.records(f"{arguments} --memory-limit 100M -t 2", 3)
            self.assert_has(record, status="stopped", reason="memory")
            self.assertTrue(50 << 20 < record["peak_bytes"] <= 110 << 20, record["peak_bytes"])
        self.assertEqual(record["layers"][:10], FIFTEEN_PUZZLE)

    def test_what_cannot_fit_stops_at_once(self):
        self.assertIn("memory limit", self.fanout("pancake 16 --store bits", 3).stderr)

    def test_a_failed_allocation_is_a_limit_too(self):
        def limit_address_space():
            resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))

        (record,) = self.records("tiles 4x4 --store hash -t 2", 3, preexec_fn=limit_address_space)
        self.assert_has(record, reason="memory", exhausted=False)

    def test_signals(self):
        for sent in (signal.SIGINT, signal.SIGTERM):
            process = self.start(HARD_RTG)
            wait_until(lambda process=process: catches_signals(process))
            process.send_signal(sent)
            self.assertIn("stopped (signal)", process.stdout.read())
            self.assertEqual(process.wait(), 128 + sent)

    def test_progress_shows_on_a_terminal_alone(self):
        for arguments, pattern in [
            ("tiles 4x4", r"depth \d+, .* states, .* states/s, .*iB"),
            ("superqueens 25", r"% done after .*, ETA \d"),
        ]:
            screen, terminal = pty.openpty()
            self.fanout(f"{arguments} --time-limit 2s", 3, stderr=terminal)
            self.assertRegex(os.read(screen, 1 << 16).decode(), pattern)
            os.close(screen)
            os.close(terminal)
        self.assertEqual(self.fanout("superqueens 25 --time-limit 1.5s", 3).stderr, "")
