"""Files of positions, and the options that print, count and list paths."""

import itertools
import random
import signal

from harness import FIVE_PAIRS, JUDGE, TWO_PAIRS, Case

# The goal turned half round. It takes far longer than any test.
HARD_BOARD = " ".join(map(str, reversed(range(25))))


def flipped(stack, flips):
    for top in flips:
        stack = stack[:top][::-1] + stack[top:]
    return stack


class Files(Case):
    def test_each_position_gets_a_bare_answer_in_order(self):
        self.assertEqual(
            self.out("pancake --solve-file -", input="20 70 5 41\n1 3 0 2\n3 2 1\n"), "4\n4\n1\n"
        )
        (self.folder / "boards").write_text("1 1 2 3 0\n2 2 1 3 0\n3 0 1 3 2\n")
        result = self.fanout("tiles 2x2 --solve-file boards")
        self.assertEqual(result.stdout, "0\nno solution\n2\n")
        self.assertIn("case 2 of 3: the board and the goal differ in parity", result.stderr)
        records = self.records("tiles 2x2 --solve-file boards")
        self.assertEqual([record["case"] for record in records], [1, 2, 3])
        self.assert_has(records[2], moves=2, algorithm="idastar", store="none")

    def test_a_fault_is_found_before_any_answer(self):
        self.assert_refused(
            "tiles 2x2 --solve-file -", "standard input: line 2", input="1230\n1220\n"
        )

    def test_goals_have_names(self):
        self.assertEqual(self.out("tiles 3x3 --solve 123456078 --goal gap-last"), "2\n")
        self.assertEqual(self.out("tiles 3x3 --solve 123084765 --goal spiral"), "1\n")
        self.assertEqual(self.out("tiles 3x3 --solve 102345678 --goal gap-first"), "1\n")

    def test_a_limit_leaves_the_answers_so_far(self):
        easy = " ".join(map(str, [1, 0, *range(2, 25)]))
        result = self.fanout(
            "tiles 5x5 --goal gap-first --solve-file - --time-limit 2s",
            3,
            input=f"{easy}\n{HARD_BOARD}\n{easy}\n",
        )
        self.assertRegex(result.stdout, r"^1\nstopped \(time limit\): more than \d+ moves\n$")
        self.assertIn("cases 3 to 3 were not tried", result.stderr)
        self.assertEqual(
            self.out("pancake --solve-file - --max-depth 2", 3, input="1 3 2\n2 1\n"),
            "stopped (depth limit): more than 2 moves\n1\n",
        )


class Paths(Case):
    def test_the_moves_come_on_one_line_before_the_answer(self):
        self.assertEqual(self.out("tiles 2x2 --solve 0132 --path"), "1 2\n2\n")
        self.assertEqual(self.out("pancake --solve 1,2 --path"), "\n0\n")
        self.assertRegex(self.out("robots --path", input="A.#\n..X\n"), r"^[NESW]{3}\n3\n$")
        moves, answer = self.out(f"rtg {TWO_PAIRS} --part 1 --path").splitlines()
        self.assertTrue(moves.startswith("up neon microchip; up neon generator, neon microchip; "))
        self.assertEqual((moves.count(";"), answer), (10, "11"))

    def test_all_flips_are_those_that_trying_every_sequence_finds(self):
        stack = random.Random(1).sample(range(1, 6), 5)
        question = f"pancake --solve {','.join(map(str, stack))}"
        expected = [
            " ".join(map(str, flips))
            for flips in itertools.product(range(2, 6), repeat=int(self.out(question)))
            if flipped(stack, flips) == sorted(stack)
        ]
        for algorithm in ("bfs", "bidirectional", "astar", "idastar"):
            asked = f"{question} --algorithm {algorithm}"
            self.assertEqual(sorted(self.out(asked + " --all-paths").splitlines()), expected)
            self.assertEqual(self.out(asked + " --count-paths"), f"{len(expected)}\n")

    def test_a_list_has_a_fixed_order_and_a_limit(self):
        question = f"rtg {FIVE_PAIRS} --part 1 --all-paths --limit"
        lines = self.out(question + " 50 -t 1").splitlines()
        self.assertEqual(len(set(lines)), 50)
        self.assertEqual(self.out(question + " 20 -t 3").splitlines(), lines[:20])
        (first, second) = self.records(question + " 2")
        self.assert_has(second, part=1, moves=33, paths=first["paths"])
        self.assertNotEqual(first["path"], second["path"])

    def test_each_of_many_questions_has_its_count_and_its_list(self):
        counts = [record["paths"] for record in self.records(f"robots {JUDGE} --count-paths")]
        self.assertEqual(counts[1:3], ["0", "0"])
        first_list = self.out(f"robots {JUDGE} --all-paths").split("Case 1: 2\n")[0]
        self.assertEqual(str(len(first_list.splitlines())), counts[0])

    def test_a_list_that_is_stopped_says_what_is_proved(self):
        process = self.start(f"rtg {FIVE_PAIRS} --part 2 --all-paths")
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        last = process.stdout.read().splitlines()[-1]
        self.assertRegex(last, r"^stopped \(signal\): \d+ of the \d+ solutions of 57 moves")
        self.assertEqual(process.wait(), 130)
