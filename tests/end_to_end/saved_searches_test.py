"""Searches with --checkpoint: killed, out of room, refused, and stored by a release."""

import os
import random
import resource
import shutil
import signal
import time
import unittest

from harness import (
    COURTYARD,
    CUBE,
    FIVE_PAIRS,
    JUDGE,
    PATIENCE,
    POCKET_CUBE,
    ROOT,
    TWO_PAIRS,
    Case,
    saved_layers,
    wait_until,
)

# OEIS A089484.
FIFTEEN_PUZZLE = [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821, 60842]
FIFTEEN_PUZZLE += [119000, 231844, 447342, 859744, 1637383, 3098270, 5802411, 10783780]

HARDEST = "tiles 3x3 --solve 867254301"

# Each was stopped by --max-depth. They hold every form of layer file, and every kind of state.
FIXTURES = {
    "v1-tiles-disk": "tiles 3x3",
    "v2-tiles-disk": "tiles 3x3",
    "v1-tiles-frontier": "tiles 3x3",
    "v1-tiles-wide-disk": "tiles 5x5 --max-depth 9",
    "v1-pancake-bits": "pancake 7",
    "v1-pancake-tall-hash": "pancake 17 --max-depth 3",
    "v1-tiles-path-disk": "tiles 3x3 --solve 813402765 --algorithm bidirectional",
    "v1-twisty-bits": f"twisty {POCKET_CUBE} --moves U,R",
    "v1-twisty-disk": f"twisty {CUBE} --moves U2,R,F2 --quarter-turns --max-depth 7",
    "v1-twisty-path-hash": f"twisty {CUBE} --solve 'R U F D B' --algorithm bidirectional",
    **{
        f"v1-rtg-{name}": f"rtg {FIVE_PAIRS} --part 1 --algorithm bfs --no-bound --encoding {name}"
        for name in ("digits", "items", "pairs", "counts")
    },
    **{
        f"v1-robots-{name}": f"robots {COURTYARD} --encoding {name}"
        for name in ("labelled", "sorted", "bitboard", "rank")
    },
}

IS_SANITIZED = bool(os.environ.get("FANOUT_SANITIZE"))


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


class SavedSearches(Case):
    def test_every_puzzle_answers_as_it_does_in_memory(self):
        (self.folder / "stacks").write_text("3 1 4 2\n5 3 6 1 4 2\n")
        for question, in_memory in [
            ("pancake 8", ""),
            (f"{HARDEST} --path", "--store hash"),
            (f"{HARDEST} --count-paths --algorithm bfs --no-bound", ""),
            ("tiles 3x3 --solve 213456780", ""),
            ("pancake --solve-file stacks --path", "--store hash"),
            (f"rtg {FIVE_PAIRS} --path", "--algorithm bfs"),
            (f"robots {JUDGE} --path", ""),
            (f"robots {JUDGE} --all-paths --limit 3", ""),
        ]:
            expected = self.out(f"{question} {in_memory}")
            for store in ("", "--store disk"):
                with self.subTest(question=question, store=store):
                    shutil.rmtree(self.folder / "c", ignore_errors=True)
                    for _ in range(2):
                        self.assertEqual(self.out(f"{question} {store} --checkpoint c"), expected)

    def test_killed_at_random_moments(self):
        checkpoint = self.folder / "c"
        for seed, (search, key) in enumerate(
            [
                ("tiles 4x4 --max-depth 19 --store disk", "layers"),
                ("tiles 4x4 --max-depth 20 --store frontier", "layers"),
                ("tiles 4x4 --max-depth 18 --store hash", "layers"),
                ("tiles 5x2 --store bits", "layers"),
                (f"rtg {FIVE_PAIRS} --part 2 --algorithm bfs --store disk", "path"),
                (f"{HARDEST} --algorithm bidirectional --store hash", "path"),
            ]
        ):
            with self.subTest(search):
                chance = random.Random(seed)
                shutil.rmtree(checkpoint, ignore_errors=True)
                (expected,) = self.records(search.replace("disk", "hash"))
                for _ in range(4 if IS_SANITIZED else 12):
                    before = saved_layers(checkpoint)
                    process = self.start(f"{search} --checkpoint c -t {chance.randint(1, 3)}")
                    self.wait_for_layers(process, before + chance.randint(0, 3))
                    time.sleep(chance.random() * 0.01)
                    process.kill()
                    self.assertIn(process.wait(PATIENCE), (0, -signal.SIGKILL))
                    if key == "layers":
                        self.assertGreaterEqual(saved_layers(checkpoint), before)
                (record,) = self.records(f"{search} --checkpoint c")
                self.assertEqual(record[key], expected[key])
                self.assertGreater(record["resumed_states"], 0)
                self.assertEqual(list(checkpoint.rglob("*.scratch")), [])

    def wait_for_layers(self, process, count):
        wait_until(lambda: process.poll() is not None or saved_layers(self.folder / "c") >= count)

    @unittest.skipIf(IS_SANITIZED, "a sanitizer takes memory of its own")
    def test_moves_to_disk_within_the_memory_limit(self):
        search = "tiles 4x4 --max-depth 23 --memory-limit 48M -t 2"
        self.assert_has(self.records(search, 3)[0], reason="memory")
        (record,) = self.records(f"{search} --checkpoint c")
        self.assert_has(record, layers=FIFTEEN_PUZZLE, store="disk", resumed_states=0)
        self.assertLess(record["peak_bytes"], 52 << 20)
        sizes = [path.stat().st_size for path in self.folder.glob("c/rank-0/*.layer")]
        self.assertEqual(len(sizes), 2)
        self.assertLess(sum(sizes), record["disk_bytes"])
        self.assertLess(sum(sizes), 3 * sum(FIFTEEN_PUZZLE[-2:]))

    @unittest.skipIf(IS_SANITIZED, "a sanitizer takes memory of its own")
    def test_goes_on_with_less_memory_and_more_threads(self):
        self.out("tiles 4x4 --max-depth 20 --store disk --checkpoint c -t 1")
        (record,) = self.records("tiles 4x4 --max-depth 21 --checkpoint c -t 16 --memory-limit 32M")
        self.assert_has(record, layers=FIFTEEN_PUZZLE[:22])
        wide = "pancake 128 --max-depth 3"
        self.assertEqual(self.out(f"{wide} --checkpoint w -t 8 --memory-limit 24M"), self.out(wide))

    def test_a_refused_command_does_not_claim_the_folder(self):
        self.assert_refused("pancake 20 --store bits --checkpoint c", "Rank")
        self.assertEqual(self.out("pancake 2 --checkpoint c"), "0\t1\n1\t1\n")

    def test_a_full_disk_and_a_torn_write_lose_only_the_level_under_way(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

        for store in ("disk", "frontier"):
            search = f"tiles 4x4 --max-depth 17 --store {store} --checkpoint {store}"
            self.assert_refused(search, "cannot write", "make room", code=1, preexec_fn=limit_files)
            checkpoint = self.folder / store
            saved = saved_layers(checkpoint)
            self.assertGreater(saved, 10)
            for torn in ("manifest.fanout-draft", f"rank-0/{saved}.layer", "rank-0/1.scratch"):
                (checkpoint / torn).write_bytes(b"\0" * 999)
            self.assert_has(
                self.records(search)[0],
                layers=FIFTEEN_PUZZLE[:18],
                resumed_states=sum(FIFTEEN_PUZZLE[:saved]),
            )
            self.assertEqual(len(files_in(checkpoint)), 5)

    def test_a_folder_in_use_is_refused_and_ctrl_c_keeps_it(self):
        search = "tiles 4x4 --store disk --checkpoint c -t 1"
        process = self.start(f"{search} --log-every 0.1s")
        self.assertIn(" on disk", next(line for line in process.stderr if "depth" in line))
        wait_until(lambda: saved_layers(self.folder / "c") > 10)
        self.assert_refused(search, "in use", code=1)
        process.send_signal(signal.SIGINT)
        self.assertIn("the same command goes on", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(list(self.folder.rglob("*.scratch")), [])
        self.assert_has(self.records(f"{search} --max-depth 9")[0], layers=FIFTEEN_PUZZLE[:10])

    def test_other_folders_are_refused_and_left_untouched(self):
        search = "tiles 3x3 --max-depth 9 --checkpoint"
        for name in ("other", "notes", "inner", "lost", "swapped", "headless"):
            self.out(f"{search} {name} --store frontier")
        (self.folder / "notes/notes.txt").write_text("mine")
        (self.folder / "inner/rank-0/mine.layer").write_text("mine")
        (self.folder / "lost/rank-0/9.layer").unlink()
        (self.folder / "lost/rank-0/1.scratch").write_text("left by a killed run")
        shutil.copy(self.folder / "swapped/rank-0/8.layer", self.folder / "swapped/rank-0/9.layer")
        (self.folder / "headless/manifest").unlink()
        (self.folder / "mine").mkdir()
        (self.folder / "mine/manifest").write_text("a list of my own\n")
        (self.folder / "cases/case-7").mkdir(parents=True)
        (self.folder / "cases/case-7/notes.txt").write_text("mine")
        before = files_in(self.folder)
        for arguments, code, words in [
            (
                "tiles 4x2 --checkpoint other",
                2,
                'a table of "tiles 3x3", not a table of "tiles 4x2"',
            ),
            (f"{HARDEST} --checkpoint other", 2, "not a path"),
            (f"rtg {TWO_PAIRS} --checkpoint other", 2, "one question, not several"),
            (f"{search} cases", 2, "several questions, not one"),
            (f"robots {JUDGE} --checkpoint cases", 2, "case-7/notes.txt is no part"),
            (f"robots {JUDGE} --checkpoint mine", 2, "needs a folder to itself"),
            (f"{search} notes", 2, "notes/notes.txt is no part"),
            (f"{search} inner", 2, "mine.layer is no part"),
            (f"{search} mine", 2, "not a fanout checkpoint"),
            (f"{search} mine/manifest", 2, "not a folder"),
            (f"{search} lost", 1, "9.layer is damaged: it is missing"),
            (f"{search} swapped", 1, "not the one that the manifest names"),
            (f"{search} headless", 1, "its manifest is missing"),
            ("tiles 3x3 --store disk", 2, "needs --checkpoint"),
            (f"{HARDEST} --algorithm idastar --checkpoint new", 2, "bfs or bidirectional"),
            (f"rtg {TWO_PAIRS} --algorithm astar --checkpoint new", 2, "bfs or bidirectional"),
            ("pancake --solve 312 --algorithm astar --checkpoint new", 2, "bfs or bidirectional"),
            ("profile tiles 3x3 --checkpoint new", 2, "profile cannot use"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(arguments, words, code=code)
        self.assertEqual(files_in(self.folder), before)

    def test_each_stored_format_goes_on(self):
        for name, search in FIXTURES.items():
            (expected,) = self.records(search)
            for store in ("hash", "disk"):
                with self.subTest(name=name, store=store):
                    shutil.copytree(ROOT / "tests/fixtures" / name, self.folder / name / store)
                    (record,) = self.records(
                        f"{search} --store {store} --checkpoint {name}/{store}"
                    )
                    self.assertGreater(record["resumed_states"], 3)
                    for key in ("layers", "path", "states"):
                        self.assertEqual(record.get(key), expected.get(key))
