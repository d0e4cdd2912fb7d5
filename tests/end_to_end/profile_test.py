"""fanout profile."""

import signal
from xml.etree import ElementTree

from harness import COURTYARD, FIVE_PAIRS, JUDGE, PATIENCE, TWO_PAIRS, Case

TALL_STACK = ",".join(str(7 * size % 31) for size in range(1, 31))
PHASES = ("generate_seconds", "canonicalise_seconds", "probe_seconds")


class Profile(Case):
    def columns(self, arguments, *keys, code=0, **options):
        rows = self.records("profile " + arguments, code, **options)
        return [tuple(row.get(key) for key in keys) for row in rows]

    def test_a_row_for_each_method_and_thread_count(self):
        self.assertEqual(
            self.columns("--threads 1,3 tiles 3x2", "store", "threads", "states"),
            [(store, threads, 360) for store in ("hash", "frontier", "bits") for threads in (1, 3)],
        )
        self.assertEqual(
            self.columns("-t 2 queens 8", "split", "count"),
            [("centre", "92"), ("first-row", "92"), ("join", "92"), ("colours", "92")],
        )
        self.assertEqual(
            self.columns("-t 1 pancake 3 --solve 1,3,2", "algorithm", "moves"),
            [("bfs", 3), ("bidirectional", 3), ("astar", 3), ("idastar", 3)],
        )
        self.assertEqual(self.columns("pancake 4 --store=bits -t 1", "store"), [("bits",)])
        self.assertRegex(self.out("profile -t 1 -- pancake 4 --store bits"), r"\nbits .* 24 ")

    def test_a_row_has_the_commands_usual_keys_and_the_phases(self):
        question = f"rtg {FIVE_PAIRS} --part 1 --encoding pairs -t 1"
        (usual,), (row,) = self.records(question), self.records("profile " + question)
        self.assertEqual(set(row) - set(usual), {*PHASES, "successors", "store_bytes"})
        for key in set(usual) - {"seconds", "peak_bytes"}:
            self.assertEqual(row[key], usual[key], key)
        self.assertGreater(min(row[phase] for phase in PHASES), 0)
        self.assertLess(sum(row[phase] for phase in PHASES), row["seconds"])

    def test_standard_input_serves_every_row(self):
        rows = self.columns("-t 1,2 robots", "moves", input=COURTYARD.read_text())
        self.assertEqual(rows, [(int(self.out(f"robots {COURTYARD}")),)] * 8)

    def test_the_table_sums_a_files_cases_and_the_chart_has_its_rows(self):
        lines = self.out(f"profile -t 1 --svg chart.svg robots {JUDGE}").splitlines()
        self.assertRegex(
            lines[0], r"^Encoding .* States +Bytes/state +Generate +Canonicalise +Probe$"
        )
        states = sum(row["states"] for row in self.records(f"robots {JUDGE} --encoding rank"))
        self.assertEqual(len(lines), 7)
        self.assertRegex(lines[4], rf"^rank +4 cases +1 .* {states} ")
        texts = list(ElementTree.parse(self.folder / "chart.svg").getroot().itertext())
        self.assertEqual(texts.count("bitboard, 1 thread"), 3)

    def test_a_row_that_meets_a_limit_does_not_end_the_others(self):
        rows = self.columns(
            "-t 1 --time-limit 0.2s tiles 4x4", "store", "reason", "seconds", code=3
        )
        self.assertEqual([row[:2] for row in rows], [("hash", "time"), ("frontier", "time")])
        self.assertGreater(min(row[2] for row in rows), 0.19)

    def test_a_stopped_row_has_the_rate_of_the_work_that_it_finished(self):
        for question in (
            "tiles 4x4 --store hash",
            f"pancake --solve {TALL_STACK} --no-bound --algorithm idastar",
        ):
            (row,) = self.records(f"profile -t 1 --time-limit 0.5s {question}", 3)
            self.assertGreaterEqual(row["states_found"], row["states"])
            self.assertGreaterEqual(row["states_per_second"], row["states_found"] / row["seconds"])

    def test_repeats_take_turns_and_give_ranges_and_a_verdict(self):
        self.assertEqual(
            self.columns("-t 1,2 --repeat 2 tiles 3x2 --store bits", "repeat", "threads"),
            [(1, 1), (1, 2), (2, 1), (2, 2)],
        )
        lines = self.out(f"profile -t 1 --repeat 3 --svg c.svg rtg {TWO_PAIRS}").splitlines()
        self.assertRegex(lines[0], r"Time +Range +Speed-up")
        self.assertRegex(lines[1], r"^Part 1 +digits +11 moves +1 +[\d.]+ m?s +[\d.]+ m?s to ")
        self.assertEqual(len(lines), 1 + 8 + 1 + 2)
        self.assertRegex(lines[-1], r"^Part 2: (.* won, .* times as fast|.* ranges .* overlap)")
        chart = (self.folder / "c.svg").read_text()
        self.assertIn("median and range of 3 runs", chart)
        self.assertEqual(chart.count("<polyline"), 8)

    def test_each_size_of_a_range_has_its_own_time_limit(self):
        rows = self.columns(
            "-t 1 --time-limit 0.2s queens 24..25 --split centre", "size", "seconds", code=3
        )
        self.assertEqual([size for size, _ in rows], [24, 25])
        self.assertGreater(min(seconds for _, seconds in rows), 0.19)

    def test_each_peak_is_its_rows_own(self):
        if self.environment.get("FANOUT_SANITIZE"):
            self.skipTest("a sanitizer holds on to freed memory")
        rows = self.columns("-t 1 --memory-limit 40M pancake 10", "reason", "peak_bytes", code=3)
        self.assertEqual((rows[0][0], rows[2][0]), ("memory", None))
        self.assertLess(rows[2][1], rows[0][1] / 2)

    def test_ctrl_c_ends_all_the_rows(self):
        process = self.start("profile -t 1,2 --log-every 10ms tiles 4x4")
        while "row 1 of 6: depth" not in process.stderr.readline():
            self.assertIsNone(process.poll())
        process.send_signal(signal.SIGINT)
        table, _ = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 130)
        self.assertRegex(table, r"^Store .*\nhash +stopped \(signal\) .*\n$")

    def test_a_method_that_cannot_answer_is_left_out_with_a_note(self):
        result = self.fanout(
            "profile -t 1,2 rtg --state 11,23,23,23,23 --extra-pairs 11 --max-depth 3", 3
        )
        self.assertEqual(
            [line.split()[0] for line in result.stdout.splitlines()[1:-2:2]], ["pairs", "counts"]
        )
        self.assertIn("times as fast", result.stdout)  # All did the same job.
        self.assertEqual(result.stderr.count("left out: the digits encoding holds"), 1)

    def test_mistakes(self):
        (self.folder / "maze").write_text("AX\n")
        for arguments, message in [
            ("", "profile needs COMMAND"),
            ("tile 3x3", 'did you mean "tiles"'),
            ("info", "no search or count"),
            ("--threads 1,,2 tiles 3x3", "--threads"),
            ("--threads '' tiles 3x3", "--threads"),
            ("queens 8 --shard 1/2", "profile cannot use --shard"),
            ("tiles 9x9", "25 cells"),
            ("rtg missing.txt", "missing.txt"),
            ("robots maze --show", "profile cannot use --show"),
            ("robots maze --svg maze", "would overwrite"),
            ("queens 8 --checkpoint c", "profile cannot use --checkpoint"),
        ]:
            with self.subTest(arguments):
                self.assert_refused("profile " + arguments, message)
