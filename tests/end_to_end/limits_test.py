"""Searches that stop before the answer."""

import json
import os
import pty
import re
import resource
import select
import signal
import subprocess
import xml.etree.ElementTree as ET
from pathlib import Path

from harness import CUBE, PATIENCE, SUPERQUEENS, Case, wait_until
from twisty_files import lights_out, ring, shadowed_pancakes

HARD_RTG = "rtg --state 11,23,23,23,23 --extra-pairs 90 --floors 5"
FIFTEEN_PUZZLE = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946]  # OEIS A089484.

WIDE_RTG = "rtg --state 11 --extra-pairs 30 --capacity 8 --encoding pairs"


def small_mazes(count):
    return f"{count}\n" + "3\nA..\n.#.\n..X\n" * count


def snake(size):
    """A maze whose one path goes along every other row."""
    rows = ["A" + "." * (size - 1)]
    for turn in range(size // 2):
        rows += [("#" * (size - 1) + ".")[:: -1 if turn % 2 else 1], "." * size]
    rows[-1] = rows[-1][: size // 2] + "X" + rows[-1][size // 2 + 1 :]
    return "\n".join(rows)


def limit_address_space(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def catches_signals(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("SigCgt:")[1].split()[0], 16) >> (signal.SIGTERM - 1) & 1


def interrupt(process, sent):
    wait_until(lambda: catches_signals(process))
    process.send_signal(sent)


class Limits(Case):
    def test_depth(self):
        stopped = "stopped (depth limit): more than 32 moves\n"
        self.assertEqual(self.out("rtg --state 1123232323 --part 1 --max-depth 32", 3), stopped)
        self.assertEqual(self.out("rtg --state 1123232323 --part 1 --max-depth 33"), "33\n")

    def test_time(self):
        for arguments in (HARD_RTG, WIDE_RTG, "tiles 4x4", "superqueens 25", "queens 32 --list"):
            record = self.records(f"{arguments} --time-limit 0.3s", 3)[-1]
            self.assert_has(record, status="stopped", reason="time", moves=None, count=None)

    def test_peak_memory_stays_near_the_limit(self):
        for arguments in (HARD_RTG, "tiles 4x4 --store hash", "tiles 4x4 --store frontier"):
            (record,) = self.records(f"{arguments} --memory-limit 100M -t 2", 3)
            self.assert_has(record, status="stopped", reason="memory")
            self.assertTrue(50 << 20 < record["peak_bytes"] <= 110 << 20, record["peak_bytes"])
        self.assertEqual(record["layers"][:10], FIFTEEN_PUZZLE)

    def test_a_star_stops_at_the_memory_limit_and_tables_do_without(self):
        board = "tiles 4x4 --goal gap-first --solve '14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' -t 2"
        (record,) = self.records(f"{board} --algorithm astar --no-bound --memory-limit 100M", 3)
        self.assert_has(record, status="stopped", reason="memory")
        self.assertTrue(40 << 20 < record["peak_bytes"] <= 110 << 20, record["peak_bytes"])
        (record,) = self.records(f"{board} --memory-limit 12M")
        self.assert_has(record, moves=57)
        self.assertLess(record["peak_bytes"], 13 << 20)

    def test_a_cube_makes_do_with_the_tables_that_fit(self):
        cube = f"twisty {CUBE} --solve 'R U2 F D B2 L U R2 F D L2' -t 2 --memory-limit 12M"
        (record,) = self.records(cube)
        self.assert_has(record, moves=11)
        self.assertLess(record["peak_bytes"], 13 << 20)
        self.assertIn("idastar", self.fanout(f"{cube} --algorithm bidirectional", 3).stderr)

    def solve_twisty(self, files, options, code=0):
        (self.folder / "p.tws").write_text(files[0])
        (record,) = self.records(f"twisty p.tws --solve-file - {options}", code, input=files[1])
        return record

    def test_parity_settles_a_ring_of_any_size_in_little_memory(self):
        for pieces in (159, 161, 255):
            record = self.solve_twisty(ring(pieces), "-t 2 --memory-limit 12M")
            self.assert_has(record, status="unsolvable")
            self.assertLess(record["peak_bytes"], 13 << 20)

    def test_a_group_test_that_does_not_fit_is_left_out(self):
        record = self.solve_twisty(ring(160), "-t 2 --memory-limit 12M --max-depth 0", 3)
        self.assertLess(record["peak_bytes"], 13 << 20)

    def test_many_orders_of_the_same_moves_are_counted_by_meeting(self):
        record = self.solve_twisty(lights_out(5), "--count-paths")
        # Four sets of 15 presses, each in 15! orders.
        self.assert_has(record, moves=15, paths="5230697472000", algorithm="bidirectional")

    def test_a_table_of_a_sliver_of_the_arrangements_takes_no_bits_for_the_rest(self):
        (record,) = self.records("twisty - -t 2", input=shadowed_pancakes())
        self.assert_has(record, states=3628800, store="frontier")

    def test_what_cannot_fit_stops_at_once(self):
        self.assertIn("memory limit", self.fanout("pancake 16 --store bits", 3).stderr)
        refusal = self.fanout("superqueens 18 --split join --memory-limit 20M", 3)
        self.assertIn("the join needs at least 64 MiB", refusal.stderr)
        self.assertEqual(self.out("queens 8 --split join --memory-limit 64M"), "92\n")

    def test_the_colours_split_fits_its_threads_to_the_memory(self):
        refusal = self.fanout("queens 30 --split colours --memory-limit 50M", 3)
        self.assertIn("96 MiB is enough for the colours split", refusal.stderr)
        count = "queens 30 --split colours -t 2 --memory-limit 96M --time-limit 0.5s --json"
        result = self.fanout(count, 3)
        self.assertIn("the colours split had memory for 1 thread, not 2", result.stderr)
        self.assertLess(json.loads(result.stdout)["peak_bytes"], 96 << 20)

    def test_many_threads_stay_within_the_memory_limit(self):
        result = self.fanout("superqueens 18 -t 256 --memory-limit 20M --json")
        self.assertRegex(result.stderr, r"--memory-limit lowers the run to \d+ threads, from 256")
        record = json.loads(result.stdout)
        self.assertEqual(record["count"], str(SUPERQUEENS[18]))
        self.assertLess(record["peak_bytes"], 22 << 20)

    def test_large_inputs_stay_within_the_memory_limit(self):
        (record,) = self.records("rtg --memory-limit 30M", 3, input="-\n" * (2 << 20))
        self.assert_has(record, reason="memory")
        self.assertLess(record["peak_bytes"], 33 << 20)
        last = self.records("robots --svg p.svg --memory-limit 20M", input=small_mazes(20000))[-1]
        self.assert_has(last, case=20000, moves=4)
        self.assertLess(last["peak_bytes"], 22 << 20)
        self.assertEqual(len(ET.parse(self.folder / "p.svg").findall(".//{*}polyline")), 20000)
        streamed = self.fanout("robots --svg /dev/stderr", input=small_mazes(20000)).stderr
        self.assertEqual(streamed.split(), (self.folder / "p.svg").read_text().split())

    def test_a_failed_allocation_is_a_limit_too(self):
        little = limit_address_space(400)
        (record,) = self.records("tiles 4x4 --store hash -t 2", 3, preexec_fn=little)
        self.assert_has(record, reason="memory", exhausted=False)

    def test_the_join_plans_for_a_limit_on_addresses(self):
        little = limit_address_space(400)
        self.assertEqual(self.out("queens 14 --double-check -t 2", preexec_fn=little), "365596\n")
        self.assertEqual(
            self.out("superqueens 18 --split join -t 2", preexec_fn=little), f"{SUPERQUEENS[18]}\n"
        )

    def test_an_estimate_is_of_the_split_that_the_count_would_use(self):
        for question in ("superqueens 28", "queens 26"):
            (count,) = self.records(f"{question} -t 1 --time-limit 0.3s", 3)
            process = self.start(f"{question} -t 1 --estimate --json")
            interrupt(process, signal.SIGINT)
            self.assertEqual(json.loads(process.stdout.read())["split"], count["split"])

    def test_a_thread_that_cannot_start_is_an_error(self):
        little = limit_address_space(200)
        self.assert_refused("queens 12 -t 4000", "threads could start", code=1, preexec_fn=little)

    def test_a_thousand_pairs_path_is_never_held_whole(self):
        (record,) = self.records("rtg --state 1123232323 --extra-pairs 995 -t 1 --memory-limit 40M")
        self.assert_has(record, moves=11973)
        self.assertEqual((len(record["path"]), record["path"][-1]), (11974, "4" * 2001))

    def test_signals(self):
        for arguments, sent in [(HARD_RTG, signal.SIGINT), (WIDE_RTG, signal.SIGTERM)]:
            process = self.start(arguments)
            interrupt(process, sent)
            self.assertIn("stopped (signal)", process.stdout.read())
            self.assertEqual(process.wait(), 128 + sent)

    def test_progress_shows_on_a_terminal_alone(self):
        for arguments, pattern in [
            ("tiles 4x4", r"depth \d+, .* states, .* states/s, .*iB"),
            ("superqueens 25", r"% done after .*, ETA \d"),
        ]:
            screen, terminal = pty.openpty()
            process = self.start(arguments, stderr=terminal)
            os.close(terminal)
            shown = ""
            while not re.search(pattern, shown):
                self.assertTrue(select.select([screen], [], [], PATIENCE)[0], shown)
                shown += os.read(screen, 1 << 16).decode()
            process.kill()
            os.close(screen)
        self.assertEqual(self.fanout("superqueens 25 --time-limit 1.5s", 3).stderr, "")


class Waits(Case):
    """None of these can end by itself, so each tests that it ends, and not how soon."""

    def assert_stops(self, arguments, **options):
        self.assertEqual(self.start(f"{arguments} --time-limit 0.2s", **options).wait(PATIENCE), 3)
        process = self.start(arguments, **options)
        interrupt(process, signal.SIGTERM)
        self.assertEqual(process.wait(PATIENCE), 143)

    def test_for_input(self):
        os.mkfifo(self.folder / "pipe")
        for arguments in ("rtg", "robots", "rtg pipe"):
            self.assert_stops(arguments, stdin=subprocess.PIPE)

    def test_for_a_reader(self):
        (self.folder / "snake").write_text(snake(255))
        os.mkfifo(self.folder / "pipe")
        for arguments in ("queens 16 --list", "robots snake --show", "queens 8 --svg pipe"):
            self.assert_stops(arguments)


class LongOutput(Case):
    """The signal comes while the pipe is full, and so before most of the work."""

    def rest_after_a_signal(self, arguments):
        process = self.start(arguments)
        self.assertTrue(process.stdout.readline())
        process.terminate()
        output, errors = process.communicate()
        self.assertEqual(process.returncode, 143)
        return output, errors

    def test_of_many_cases(self):
        (self.folder / "mazes").write_text(small_mazes(300000))
        output, errors = self.rest_after_a_signal("robots mazes")
        self.assertNotIn("Case 300000", output)
        self.assertRegex(errors, r"cases \d+ to 300000 were not tried|is not all written")

    def test_of_many_steps(self):
        (self.folder / "snake").write_text(snake(255))
        output, errors = self.rest_after_a_signal("robots snake --show")
        self.assertNotIn("Command 30000", output)
        self.assertRegex(errors, "steps are not all shown|is not all written")
