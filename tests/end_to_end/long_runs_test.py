"""Checkpoints, shards, and what is done with them."""

import resource
import shutil
import signal
import zlib

from harness import ROOT, SLOWLY, SUPERQUEENS, Case, has_progress, wait_until

FIXTURES = ROOT / "tests/fixtures"
SLOW_COUNT = f"superqueens 19 --checkpoint c {SLOWLY}"


class Checkpoints(Case):
    def setUp(self):
        super().setUp()
        self.checkpoint = self.folder / "c"

    def test_survives_kills_on_any_instruction_set(self):
        for sent in (signal.SIGKILL, signal.SIGTERM, signal.SIGKILL, signal.SIGINT):
            before = self.checkpoint.read_text() if self.checkpoint.exists() else ""
            process = self.start(SLOW_COUNT)
            wait_until(
                lambda old=before: has_progress(self.checkpoint)
                and self.checkpoint.read_text() != old
            )
            self.assert_refused(SLOW_COUNT, "in use", code=1)
            process.send_signal(sent)
            self.assertEqual(process.wait(), -sent if sent == signal.SIGKILL else 128 + sent)
        (self.folder / "c.fanout-draft").write_text("fanout-checkpoint 1\nquestion torn")
        count = self.out("superqueens 19 --checkpoint c -t 3 --split first-row")
        self.assertEqual(count, f"{SUPERQUEENS[19]}\n")

        text = self.checkpoint.read_bytes()
        body, checksum = text.rsplit(b"crc32 ", 1)
        self.assertEqual(int(checksum, 16), zlib.crc32(body))
        self.assertRegex(text, rb"effort \S+ [45] \d+ \S+ portable")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["c"])

    def test_a_full_disk_loses_nothing(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

        process = self.start(SLOW_COUNT)
        wait_until(lambda: has_progress(self.checkpoint))
        process.terminate()
        self.assertEqual(process.wait(), 143)
        before = self.checkpoint.read_bytes()
        self.assert_refused(SLOW_COUNT, "cannot write c", code=1, preexec_fn=fill_disk)
        self.assertEqual(self.checkpoint.read_bytes(), before)

    def test_a_finished_count_says_so_and_credits_the_kernel_that_ran(self):
        (first,) = self.records("queens 8 --checkpoint c --isa portable")
        self.assert_has(first, isa="portable", already_finished=None)
        (again,) = self.records("queens 8 --checkpoint c")
        self.assert_has(again, count="92", isa="portable", already_finished=True)
        errors = self.fanout("queens 8 --checkpoint c --stats").stderr
        self.assertIn("c was finished already", errors)
        self.assertIn("portable kernel; finished already", errors)

    def test_other_files_are_refused_and_left_alone(self):
        self.out("queens 8 --checkpoint c")
        good = self.checkpoint.read_text()
        for text, question, code, cause in [
            (good, "superqueens 8", 2, "another question"),
            (good, "queens 8 --unique", 2, "another question"),
            (good, "queens 8 --split first-row", 2, "another split"),
            (good.replace("done 0 ", "done 1 "), "queens 8", 1, "damaged"),
            (good[:-20], "queens 8", 1, "damaged"),
            ("my thesis\n", "queens 8", 2, "not a fanout checkpoint"),
        ]:
            self.checkpoint.write_text(text)
            self.assert_refused(f"{question} --checkpoint c", cause, code=code)
            self.assertEqual(self.checkpoint.read_text(), text)

    def test_notes_say_what_became_of_from(self):
        self.out("queens 8 --shard 1/2 --checkpoint half")
        cut = "queens 8 --shard 3/4 --checkpoint part --from half"
        self.assertIn("half was finished already", self.fanout(cut).stderr)
        self.assertIn("part exists already, so --from is not read", self.fanout(cut).stderr)
        (status,) = self.records("status half part")
        self.assertEqual(status["lacking"], ["shard 2/2 is missing"])

    def test_windows_line_endings_do_no_harm(self):
        unfinished = (FIXTURES / "v1-centre-even.checkpoint").read_bytes()
        self.checkpoint.write_bytes(unfinished.replace(b"\n", b"\r\n"))
        self.assertEqual(self.out("superqueens 18 --checkpoint c"), f"{SUPERQUEENS[18]}\n")

    def test_version_1_files_resume(self):
        # Each is unfinished, so any change in what its unit numbers mean gives a wrong count.
        for name, question, count in [
            ("centre-even", "superqueens 18", SUPERQUEENS[18]),
            ("centre-odd", "superqueens 19", SUPERQUEENS[19]),
            ("first-row", "superqueens 17 --split first-row", SUPERQUEENS[17]),
            ("orbits", "superqueens 20 --pieces 4", 321870956),  # OEIS A173214.
            ("unique", "superqueens 18 --unique", 1115871),  # OEIS A051224.
        ]:
            shutil.copy(FIXTURES / f"v1-{name}.checkpoint", self.checkpoint)
            self.assert_refused("merge c", "unfinished", code=1)
            self.assert_has(self.records("verify c")[0], fraction_checked=1)
            (status,) = self.records("status c")
            boards = int(status["subtotal"]) / (8 if name == "unique" else 1)
            self.assertAlmostEqual(status["fraction_done"], boards / count, delta=0.15)
            self.assertEqual(self.out(f"{question} --checkpoint c"), f"{count}\n")
            self.assertEqual(self.out("merge c"), f"{count}\n")

    def test_version_2_files_resume(self):
        for name, question, count, split in [
            ("join-even", "superqueens 18", SUPERQUEENS[18], "join"),
            ("join-odd", "superqueens 17", SUPERQUEENS[17], "join"),
            ("join-all-middles", "superqueens 17", SUPERQUEENS[17], "join"),
            ("join-unique", "queens 15 --unique", 285053, "join"),  # OEIS A002562.
            ("colours-even", "queens 16", 14772512, "colours"),  # A000170.
            ("colours-odd", "queens 17", 95815104, "colours"),
            ("orbits-unique", "superqueens 10 --pieces 6 --unique", 67715, "orbits"),
            ("pairs", "superqueens 24 --pieces 5", 102950022616, "pairs"),  # A178967.
            ("spacings", "superqueens 12 --pieces 9", 7313248, "spacings"),
            ("orbits-half-turn", "queens 19 --symmetry half-turn", 44184, "orbits"),  # A032522.
            ("half-turn", "queens 22 --symmetry half-turn", 1250692, "half-turn"),
            ("quarter-turn", "queens 40 --symmetry quarter-turn", 77184000, "quarter-turn"),
        ]:
            shutil.copy(FIXTURES / f"v2-{name}.checkpoint", self.checkpoint)
            self.assert_refused("merge c", "unfinished", code=1)
            self.assertGreater(self.records("verify c")[0]["fraction_checked"], 0)
            (record,) = self.records(f"{question} --checkpoint c")
            self.assert_has(record, count=str(count), split=split)

    def test_the_tiles_of_a_large_board_keep_their_numbers(self):
        shutil.copy(FIXTURES / "v2-colours-large.checkpoint", self.checkpoint)
        self.assert_has(self.records("verify c --sample 100%")[0], fraction_checked=1)

    def test_a_new_shard_can_be_divided_as_an_old_one_is(self):
        shutil.copy(FIXTURES / "v2-join-odd.checkpoint", self.checkpoint)
        self.out("superqueens 17 --shard 1/2 --checkpoint 1 --split-of c")
        self.out("superqueens 17 --shard 2/2 --checkpoint unlike --split join")
        self.assert_refused("merge 1 unlike", "join/1", "join/2", code=1)
        self.out("superqueens 17 --shard 2/2 --checkpoint 2 --split-of 1")
        self.assertEqual(self.out("merge 1 2"), f"{SUPERQUEENS[17]}\n")
        self.assert_refused("superqueens 19 --split-of 1", "1 is for another question")

    def test_a_version_1_file_can_be_cut_and_the_parts_keep_its_work(self):
        shutil.copy(FIXTURES / "v2-cut-from-v1.checkpoint", self.folder / "1")
        shutil.copy(FIXTURES / "v1-centre-even.checkpoint", self.checkpoint)
        for index in (1, 2):
            self.out(f"superqueens 18 --shard {index}/2 --checkpoint {index} --from c")
        self.assertEqual(self.out("merge 1 2"), f"{SUPERQUEENS[18]}\n")
        self.assertEqual(self.out("merge 1 2 c"), f"{SUPERQUEENS[18]}\n")

    def test_verify_uses_another_kernel_where_instruction_sets_share_one(self):
        sets = self.records("info")[0]["instruction_sets"]
        isa = "avx2" if "avx2" in sets else "portable"
        (counted,) = self.records(f"superqueens 9 --pieces 4 --checkpoint c --isa {isa}")
        self.assertEqual(counted["isa"], "sse4" if isa == "avx2" else "portable")
        if len(sets) > 1:
            self.assertNotEqual(self.records("verify c")[0]["isa"], counted["isa"])

    def test_verify_names_a_wrong_subtotal_under_a_right_checksum(self):
        self.out("superqueens 16 --split join --checkpoint c --isa portable")
        (record,) = self.records("verify c")
        self.assertTrue(0 < record["fraction_checked"] < 0.5)
        if len(self.records("info")[0]["instruction_sets"]) > 1:
            self.assertNotEqual(record["isa"], "portable")

        *lines, last, _ = self.checkpoint.read_text().splitlines()
        _, first, end, subtotal = last.split()
        body = "\n".join([*lines, f"done {first} {end} {int(subtotal) + 8}", ""])
        self.checkpoint.write_text(f"{body}crc32 {zlib.crc32(body.encode()):08x}\n")
        self.assert_refused("verify c --sample 100%", f"c: units {first} to {end} ", code=1)

    def test_a_running_count_has_a_status_and_a_log(self):
        process = self.start("superqueens 26 --shard 2/4 --checkpoint c -t 1 --log-every 100ms")
        lines = (line for line in process.stderr if "ETA" in line and "unknown" not in line)
        self.assertRegex(next(lines), r"^[-\d]+T[:\d]+Z 0\.0*[1-9]\d*% done after .*, ETA .*\n")
        # A save can list its first unit before that unit is in the measure of its progress.
        wait_until(lambda: self.records("status c")[0]["fraction_done"] > 0)
        (status,) = self.records("status c c.fanout-draft not-begun")
        self.assert_has(status, question="superqueens 26", count=None)
        self.assertTrue(0 < status["fraction_done"] < 0.01)
        self.assertGreater(status["remaining_core_seconds"], 100 * status["core_seconds"])
        self.assert_refused("superqueens 26 --shard 2/8 --checkpoint d --from c", "in use", code=1)

    def test_version_1_shards_keep_their_units(self):
        shutil.copy(FIXTURES / "v1-shard-2-of-2.checkpoint", self.folder / "2")
        self.out("superqueens 17 --shard 1/2 --checkpoint 1")
        self.assertEqual(self.out("merge 1 2"), f"{SUPERQUEENS[17]}\n")


class Shards(Case):
    def test_shards_merge(self):
        for question, count in [("16", SUPERQUEENS[16]), ("12 --unique", 22)]:
            files = [f"{count}-{index}" for index in (1, 2, 3)]
            for index, name in enumerate(files, 1):
                line = self.out(f"superqueens {question} --shard {index}/3 --checkpoint {name}")
                self.assertRegex(line, rf"^Shard {index}/3: \d+\n$")
            self.assertEqual(self.out(f"merge {' '.join(files * 2)}"), f"{count}\n")
            self.assert_refused(f"merge {files[0]} {files[2]}", "shard 2/3 is missing", code=1)
        self.assert_refused("merge 22-1 22-2 202900-3", "in conflict", code=1)
        self.assert_has(self.records("queens 9 --shard 1/2")[0], status="partial", count=None)

    def test_a_total_gives_the_unique_count_and_says_who_counted(self):
        for shard, isa in [("1/2", "--isa portable"), ("2/4", ""), ("4/4", "")]:
            self.out(f"superqueens 16 --shard {shard} --checkpoint {shard[0]} {isa}")
        (record,) = self.records("merge 1 2 4 --unique")
        self.assert_has(record, count="25411", total=str(SUPERQUEENS[16]))  # OEIS A051224.
        (portable,) = [part for part in record["contributions"] if part["isa"] == "portable"]
        self.assertIn("1/2", portable["shards"])
        self.assertIn(portable["version"], self.out("--version"))
        self.assertIn("portable kernel", self.fanout("merge 1 2 4 --stats").stderr)
        for question, count in [("5 --pieces 1", 6), ("12 --unique", 22), ("1", 1)]:
            self.out(f"superqueens {question} --checkpoint u{count}")
            self.assertEqual(self.out(f"merge u{count} --unique"), f"{count}\n")
        self.out("queens 8 --place 1,1 --checkpoint placed")
        self.assert_refused("merge placed --unique", "all boards")

    def test_classes_follow_from_a_count_or_from_its_shards(self):
        # OEIS A352661 to A352663.
        self.assertEqual(self.out("superqueens 12..13 --classes"), "12 2 2 18\n13 2 6 231\n")
        self.assertEqual(self.out("superqueens 13 --classes --double-check"), "2 6 231\n")
        classes = {"doubly_symmetric": "12", "singly_symmetric": "79", "asymmetric": "25320"}
        (record,) = self.records("superqueens 16 --classes --checkpoint c")
        self.assert_has(record, count=str(SUPERQUEENS[16]), **classes)
        self.assert_has(self.records("merge c --classes")[0], count=str(SUPERQUEENS[16]), **classes)
        for index in (1, 2):
            self.out(f"superqueens 16 --unique --shard {index}/2 --checkpoint {index}")
        self.assertEqual(self.out("merge 1 2 --classes"), "12 79 25320\n")

    def test_a_range_of_pieces_is_a_b_file(self):
        # OEIS A172200 and A172201.
        self.assertEqual(self.out("superqueens 9 --pieces 1..3"), "1 81\n2 1960\n3 17852\n")
        self.assert_has(self.records("superqueens 33 --pieces 1..2")[1], pieces=2, count="530720")
        stopped = self.out("superqueens 64 --pieces 9..10 --time-limit 100ms", code=3)
        self.assertRegex(stopped, r"^# 9 stopped .*\n$")

    def test_a_range_of_sizes_is_a_b_file(self):
        self.assertEqual(self.out("superqueens 9..12"), "9 0\n10 4\n11 44\n12 156\n")
        self.assertEqual(self.out("queens 7..8 --unique"), "7 6\n8 12\n")
        self.assert_has(self.records("queens 7..8")[1], size=8, count="92")
        stopped = self.out("superqueens 27..28 --time-limit 100ms", code=3)
        self.assertRegex(stopped, r"^# 27 stopped .*\n$")

    def test_the_slurm_script_survives_pre_emption(self):
        self.program = ["bash", str(ROOT / "docs/examples/count.sbatch")]
        self.environment.update(N="27", SHARDS="2", SLURM_CPUS_PER_TASK="1")
        self.environment["SLURM_ARRAY_TASK_ID"] = "1"
        process = self.start("")
        wait_until((self.folder / "superqueens-27-1.checkpoint").exists)
        process.terminate()
        self.assertEqual(process.wait(), 143)
        self.assertIn("saved in superqueens-27-1.checkpoint", process.stderr.read())
        self.environment["N"] = "17"
        for task in ("1", "2"):
            self.environment.update(SLURM_ARRAY_TASK_ID=task, SLURM_CPUS_PER_TASK="2")
            self.fanout("")
        merged = self.call(["bash", "-c", "fanout merge superqueens-17-*.checkpoint"])
        self.assertEqual(merged.stdout, f"{SUPERQUEENS[17]}\n")
