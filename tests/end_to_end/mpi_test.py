"""fanout-mpi on real ranks, over shared memory and loopback."""

import os
import signal
import subprocess

from harness import (
    COURTYARD,
    CUBE,
    FIVE_PAIRS,
    JUDGE,
    PATIENCE,
    POCKET_CUBE,
    SUPERQUEENS,
    Case,
    has_progress,
    is_locked,
    saved_layers,
    wait_until,
)

# Open MPI then runs more ranks than cores, as any user, on this machine alone. Another MPI ignores
# these, where it would refuse the same as options.
OPEN_MPI_SETTINGS = {
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}


def mpirun(ranks, binding="none"):
    return [os.environ.get("MPIEXEC") or "mpirun", "--bind-to", binding, "-n", str(ranks)]


def kill_last_rank(process):
    """MPICH has a proxy between the launcher and its ranks."""
    newest_child = ["pgrep", "--newest", "--parent", str(process)]
    if child := subprocess.run(newest_child, capture_output=True, check=False).stdout:
        kill_last_rank(int(child))
    else:
        os.kill(process, signal.SIGKILL)


class Mpi(Case):
    def setUp(self):
        super().setUp()
        self.environment.update(OPEN_MPI_SETTINGS)

    def use_ranks(self, ranks):
        self.program = [*mpirun(ranks), "fanout-mpi"]

    def test_a_users_own_puzzles(self):
        for ranks in (1, 2, 3):
            self.assertIn("PASSED", self.call([*mpirun(ranks), "cluster_tests"]).stdout)

    def test_a_users_program_uses_the_ranks_just_by_being_linked(self):
        self.program = [*mpirun(2), "own_program_mpi"]
        self.assertEqual(self.out("table", input="1\n"), "0\t1\n1\t2\n2\t1\n")
        self.assertEqual(self.out("solve --input 4"), "20\n")
        self.assertEqual(self.out("count --input 10"), "1024\n")

    def test_prints_what_fanout_prints(self):
        questions = [
            f"rtg {FIVE_PAIRS} --show",
            f"rtg {FIVE_PAIRS} --extra-pairs 40 --path",
            f"rtg {FIVE_PAIRS} --extra-pairs 5 --floors 5",
            f"robots {JUDGE}",
            "robots --show --algorithm bfs",
            "tiles 4x4 --max-depth 19 --store hash",
            "pancake 9 --store frontier -t 2",
            "pancake 10 -t 2",
            "tiles 3x3 --store bits",
            "tiles 3x3 --solve '8 6 7 2 5 4 3 0 1' --show",
            "tiles 3x3 --solve 867254301 --algorithm bidirectional --all-paths",
            f"twisty {POCKET_CUBE} --moves U,F,R",
            f"twisty {CUBE} --solve 'R U2 F D B2 L U' --path",
            "superqueens 16 --unique",
            "superqueens 12 --pieces 8..9 --classes",
            "queens 12 --shard 2/3 -t 2",
            "queens 16 -t 2",
            "queens 6 --list",
        ]
        maze = COURTYARD.read_text()
        expected = [self.out(question, input=maze) for question in questions]
        for ranks in (1, 2, 3):
            self.use_ranks(ranks)
            for question, output in zip(questions, expected, strict=True):
                self.assertEqual(self.out(question, input=maze), output, f"{ranks}: {question}")

    def test_every_ending_has_one_message_and_its_exit_code(self):
        self.use_ranks(3)
        (self.folder / "notes").write_text("my notes\n")
        for arguments, code, message in [
            ("rtg missing.txt", 2, "missing.txt"),
            ("robots notes", 2, "unknown cell"),
            ("queens 99", 2, "1 to 32"),
            ("pancake 16 --store bits", 3, "memory limit"),
            ("queens 8 --checkpoint notes", 2, "not a fanout checkpoint"),
            ("queens 8 --checkpoint nowhere/c", 1, "cannot write"),
            ("tiles 4x4 --memory-limit 80M", 3, "memory limit"),
            ("tiles 4x4 --time-limit 0.3s", 3, "time limit"),
        ]:
            with self.subTest(arguments):
                errors = self.fanout(arguments, code).stderr
                self.assertEqual((errors.count("fanout: "), errors.count(message)), (1, 1), errors)

    def test_large_mazes_get_every_rank_and_small_ones_none(self):
        # Eight robots in an open room need far more than this limit.
        rows = ["ABCDEFGH" + "." * 32, *["." * 40] * 38, "X...." * 8]
        rows[7] = rows[21] = ".#.." * 10
        large = "40\n" + "\n".join(rows) + "\n"
        small = "1 3\nA.X\n"
        self.use_ranks(2)
        answers = self.out("robots", input="5000\n" + small * 5000)
        self.assertEqual(answers, "".join(f"Case {case}: 2\n" for case in range(1, 5001)))
        records = self.records("robots --memory-limit 60M", 3, input="3\n" + small + large + small)
        self.assertEqual([record.get("reason") for record in records], [None, "memory", None])

    def test_profile_runs_each_row_on_all_the_ranks(self):
        self.use_ranks(2)
        self.assertEqual(
            [row["states"] for row in self.records("profile -t 1 pancake 7")], [5040] * 3
        )
        rows = self.records("profile -t 1 rtg --part 1", input=FIVE_PAIRS.read_text())
        self.assertEqual([row["moves"] for row in rows], [33] * 4)

    def test_a_fault_on_another_rank_alone(self):
        command = [*mpirun(1), "fanout-mpi", "queens", "8", ":", "-n", "1", "fanout-mpi", "queens"]
        result = self.call(command, 2)
        self.assertEqual((result.stdout, result.stderr.count("queens needs N")), ("", 1))

    def test_a_count_moves_between_machines_and_survives_a_killed_rank(self):
        count = "superqueens 19 --checkpoint c --split first-row"
        self.use_ranks(3)
        launcher = self.start(f"{count} --isa portable -t 1")
        wait_until(lambda: has_progress(self.folder / "c"))
        kill_last_rank(launcher.pid)
        self.assertNotEqual(launcher.wait(PATIENCE), 0)
        self.program = ["fanout"]
        self.out(f"{count} --isa portable -t 1 --time-limit 0.1s", 3)
        self.use_ranks(2)
        self.assertEqual(self.out(count), f"{SUPERQUEENS[19]}\n")

    def test_a_search_has_a_part_for_each_rank_and_survives_a_killed_one(self):
        table = "tiles 4x4 --max-depth 22"
        search = f"{table} --store disk --checkpoint c -t 1"
        layers, answers = self.out(table), self.out(f"robots {JUDGE}")
        self.use_ranks(3)
        launcher = self.start(search.replace("22", "99"))
        wait_until(lambda: saved_layers(self.folder / "c") > 16)
        kill_last_rank(launcher.pid)
        self.assertNotEqual(launcher.wait(PATIENCE), 0)
        wait_until(lambda: not any(map(is_locked, self.folder.glob("c/*/lock"))))
        self.assertEqual(self.out(search), layers)
        self.assertEqual(len(list(self.folder.glob("c/rank-*/*.layer"))), 3 * 2)
        self.assertEqual(self.out(f"robots {JUDGE} --checkpoint r"), answers)
        self.use_ranks(2)
        wide = "pancake 128 --max-depth 3 --store disk --checkpoint w -t 2 --memory-limit 96M"
        self.assertEqual(self.out(wide).split()[-1], str(127 * 126 * 126 - 1))
        self.assertIn("3 MPI ranks, and cannot go on with 2", self.fanout(search, 2).stderr)

    def test_warns_when_threads_are_starved(self):
        self.program = [*mpirun(1, "hwthread"), "fanout-mpi"]
        self.assertIn("--bind-to none", self.fanout("queens 8 -t 2").stderr)
        self.assert_has(self.records("queens 8")[0], threads=1)
