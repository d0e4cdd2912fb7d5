"""What each command prints."""

import json
import random
import re
import xml.etree.ElementTree as ET

from harness import COURTYARD, FIVE_PAIRS, JUDGE, SUPERQUEENS, TWO_PAIRS, Case


class Rtg(Case):
    def test_answers(self):
        self.assertEqual(self.out(f"rtg {FIVE_PAIRS}"), "Part 1: 33\nPart 2: 57\n")
        self.assertEqual(self.out("rtg --part 2", input=FIVE_PAIRS.read_text()), "57\n")
        self.assertEqual(self.out("rtg - --extra-pairs 1", input="11,23,23,23,23"), "45\n")
        self.assertEqual(self.out("rtg --state 11,11 --floors 2 --capacity 4 --part 1"), "1\n")

    def test_no_solution_is_an_answer_with_a_reason(self):
        result = self.fanout(f"rtg {TWO_PAIRS}")
        self.assertEqual(result.stdout, "Part 1: 11\nPart 2: no solution\n")
        self.assertIn("neon microchip fries", result.stderr)
        self.assertEqual(self.fanout(f"rtg {TWO_PAIRS} -q").stderr, "")
        reasons = [self.records(f"rtg --state {state}")[0]["reason"] for state in ("1121", "1132")]
        self.assertEqual(reasons, ["unsafe-start", "exhausted"])

    def test_json(self):
        one, two = self.records(f"rtg {FIVE_PAIRS} -t 3 --algorithm bidirectional --no-bound")
        self.assert_has(one, puzzle="rtg", part=1, extra_pairs=0, status="solved", moves=33)
        self.assert_has(two, threads=3, algorithm="bidirectional", bound=False, encoding="counts")
        self.assertEqual(two["elements"], ["radium", "barium", "iridium", "cerium", "xenon"])
        self.assertEqual(two["path"][::57], ["111232323231111", "4" * 15])
        self.assertGreater(min(two["states"], two["peak_bytes"], two["seconds"]), 0)

    def test_part_2s_pairs_in_the_input_get_a_note(self):
        text = FIVE_PAIRS.read_text()
        self.assertEqual(self.fanout("rtg --part 1", input=text).stderr, "")
        text = text.replace("radium", "elerium").replace("xenon", "Dilithium")
        self.assertIn(
            "first number (--part 1) answers part 2", self.fanout("rtg", input=text).stderr
        )

    def test_a_bounded_searchs_rate_counts_every_pass(self):
        result = self.fanout(
            "rtg --state 1123232323 --extra-pairs 3 --algorithm bfs --json --stats"
        )
        record = json.loads(result.stdout)
        self.assertGreater(record["states_in_all_passes"], record["states"])
        amount, unit = re.search(r"in all \(([\d.]+) ?([kMG]?) states/s", result.stderr).groups()
        rate = float(amount) * {"": 1, "k": 1e3, "M": 1e6, "G": 1e9}[unit]
        self.assertAlmostEqual(rate * record["seconds"] / record["states_in_all_passes"], 1, 1)

    def test_show_uses_the_users_names(self):
        shown = self.out(f"rtg {TWO_PAIRS} --part 1 --show")
        self.assertIn("Move 1: up to floor 2 with neon microchip\n", shown)
        self.assertIn("F4 E  NG NM BG BM\n", shown)
        self.assertTrue(shown.endswith("\n11\n"))

    def test_show_fits_the_screen_and_reads_back(self):
        shown = self.out(f"rtg {FIVE_PAIRS} --part 2 --show")
        self.assertLessEqual(max(map(len, shown.splitlines())), 80)
        self.assertIn("elerium generator", shown)
        self.assertIn("dilithium microchip", shown)
        for move, step in list(enumerate(shown.split("\n\n")))[:-1:8]:
            self.assertEqual(self.out("rtg --part 1", input=step), f"{57 - move}\n")

    def test_an_elevator_on_an_empty_floor(self):
        result = self.fanout("rtg --state 22,23 --part 1")
        self.assertEqual(result.stdout, "no solution\n")
        self.assertIn("the elevator starts on floor 1, which is empty", result.stderr)

    def test_check_reads_what_fanout_prints(self):
        for output in ("--path", "--show"):
            (self.folder / "moves").write_text(self.out(f"rtg {FIVE_PAIRS} {output}"))
            for part, moves in ((1, 33), (2, 57)):
                result = self.fanout(f"rtg {FIVE_PAIRS} --part {part} --check moves")
                self.assertEqual((result.stdout, result.stderr), (f"optimal: {moves} moves\n", ""))

    def test_check_in_json(self):
        question = f"rtg {TWO_PAIRS} --part 1 --check -"
        (record,) = self.records(question, input="up NM\n\ndown NM\n")
        self.assert_has(record, verdict="unfinished", move=2, line=3, moves=11, legal_moves=2)
        self.assert_has(record, status="complete", better_move="up neon generator, neon microchip")
        (record,) = self.records(question, input="up BM")
        self.assert_has(record, verdict="illegal", move=1)
        self.assertIn("the boron microchip fries on floor 2", record["fault"])

    def test_a_thousand_pairs(self):
        question = f"rtg {FIVE_PAIRS} --extra-pairs 995"
        path = self.out(f"{question} --path")
        self.assertEqual(self.out(f"{question} --check -", input=path), "optimal: 11973 moves\n")

    def test_names_stay_text(self):
        name = 'a<b>&c"d'
        text = TWO_PAIRS.read_text().replace("neon", name)
        self.assertEqual(self.records("rtg --svg p.svg", input=text)[0]["elements"][0], name)
        self.assertIn(name, ET.parse(self.folder / "p.svg").getroot().itertext())


class Robots(Case):
    def test_is_a_drop_in_for_the_judge(self):
        expected = "Case 1: 2\nCase 2: trapped\nCase 3: trapped\nCase 4: 5\n"
        self.assertEqual(self.out("robots", input=JUDGE.read_text()), expected)
        self.assertEqual(self.out("robots", input="A.\n.X\n"), "2\n")
        first, second, *_ = self.records(f"robots {JUDGE}")
        self.assert_has(first, case=1, status="solved", path="SS")
        self.assert_has(second, case=2, status="unsolvable", reason="exhausted", path=None)

    def test_many_cases_print_in_order_at_any_thread_count(self):
        generator = random.Random(1)
        text = "150\n"
        for _ in range(150):
            cells = "".join(generator.sample("ABCXXX" + "#" * 8 + "." * 35, 49))
            text += "7\n" + "".join(cells[row : row + 7] + "\n" for row in range(0, 49, 7))
        serial, parallel = (self.out(f"robots --show -t {t}", input=text) for t in (1, 4))
        self.assertEqual(parallel, serial)
        self.assertEqual(serial.count("Case "), 150)

    def test_show_and_picture(self):
        shown = "Start\nAX\n\nCommand 1: E\n.a\n\n1\n"
        self.assertEqual(self.out("robots --show", input="AX"), shown)
        self.out(f"robots {COURTYARD} --svg p.svg")
        self.assertEqual(len(ET.parse(self.folder / "p.svg").findall(".//{*}polyline")), 3)


class Queens(Case):
    def test_counts(self):
        for options in ("", "--split first-row", "--isa portable", "--double-check", "-t 5"):
            self.assertEqual(self.out(f"superqueens 12 {options}"), f"{SUPERQUEENS[12]}\n")
        self.assertEqual(self.out("superqueens 10 --unique --double-check"), "1\n")
        self.assertEqual(self.out("queens 8 --place 1,1"), "4\n")
        self.assertEqual(self.out("queens 8 --place 1,1 --place 2,2"), "0\n")
        self.assertEqual(self.out("queens 4 --symmetry quarter-turn"), "2\n")
        (record,) = self.records("queens 8")
        self.assert_has(record, puzzle="queens", status="complete", count="92", split="centre")

    def test_boards(self):
        boards = ".Q..\n...Q\nQ...\n..Q.\n", "..Q.\nQ...\n...Q\n.Q..\n"
        self.assertEqual(self.out("queens 4 --list"), "\n".join(boards))
        for options in ("--list --limit 1", "--list --unique", "--one"):
            self.assertEqual(self.out(f"queens 4 {options}"), boards[0])
        self.assertEqual(self.records("queens 3 --pieces 1 --list")[-1]["columns"], [0, 0, 3])
        self.assertEqual(self.out("superqueens 9 --one"), "no solution\n")
        columns = self.out("superqueens 41 --one").split()
        self.assertEqual(sorted(map(int, columns)), list(range(1, 42)))
        self.out("superqueens 10 --svg p.svg")
        self.assertEqual(len(ET.parse(self.folder / "p.svg").findall(".//{*}circle")), 10)

    def test_a_list_ends_quietly_when_its_pipe_closes(self):
        result = self.call(["bash", "-c", "fanout queens 20 --list | head -n 1"])
        self.assertEqual((result.stdout, result.stderr), ("Q" + "." * 19 + "\n", ""))

    def test_estimate(self):
        # The samples are always the same, and this near however few there is time for.
        (record,) = self.records("superqueens 16 --estimate")
        self.assertAlmostEqual(record["estimated_count"] / SUPERQUEENS[16], 1, delta=0.25)
        self.assertTrue(0 < record["estimated_count_error"] < SUPERQUEENS[16] / 2)
        self.assertGreater(
            min(record["estimated_core_seconds"], record["estimated_core_seconds_error"]), 0
        )
        self.assertNotIn("count", record)


class Permutations(Case):
    def test_tables(self):
        self.assertEqual(self.out("pancake 3"), "0\t1\n1\t2\n2\t2\n3\t1\n")
        (record,) = self.records("tiles 4x4 --max-depth 3 --store hash")
        self.assert_has(record, layers=[1, 2, 4, 10], exhausted=False, status="complete", states=17)

    def test_solving(self):
        self.assertEqual(self.records("tiles 2x2 --solve '0 1 3 2'")[0]["path"], [1, 2])
        self.assertEqual(self.records("tiles 2x2 --solve 2,1,3,0")[0]["reason"], "parity")
        self.assertEqual(self.out("tiles 2x2 --solve 2,1,3,0 --goal 2,1,0,3"), "1\n")
        shown = "Start:   2 1 3\nFlip 2:  1 2 3\n1\n"
        self.assertEqual(self.out("pancake 3 --solve '2 1 3' --show"), shown)

    def test_a_board_for_the_other_usual_goal_gets_a_hint(self):
        korfs_first = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"
        result = self.fanout(f"tiles 4x4 --solve '{korfs_first}'")
        self.assertEqual(result.stdout, "no solution\n")
        self.assertIn("--goal gap-first", result.stderr)
        # On this size the two goals have the same parity.
        self.assertNotIn("--goal", self.fanout("tiles 3x3 --solve 2,1,3,4,5,6,7,8,0").stderr)

    def test_input_that_is_not_read_gets_a_note(self):
        (self.folder / "board").write_text("1 2 0 3\n")
        for arguments in ("tiles 2x2", "pancake 4"):
            with open(self.folder / "board") as board:
                self.assertIn("input is not read", self.fanout(arguments, stdin=board).stderr)
            self.assertEqual(self.fanout(arguments).stderr, "")

    def test_stats_go_to_stderr(self):
        result = self.fanout("pancake 5 --stats -q --store frontier")
        self.assertEqual(result.stdout, self.out("pancake 5"))
        self.assertRegex(result.stderr, r"120 states .* states/s.*frontier.*peak memory")
