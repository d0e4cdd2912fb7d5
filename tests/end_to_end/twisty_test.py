"""Puzzles from a file."""

from harness import CUBE, POCKET_CUBE, WHEELS, Case


class Twisty(Case):
    def test_a_table_takes_the_moves_that_are_chosen(self):
        table = f"twisty {POCKET_CUBE} --moves U,F,R --max-depth 3"
        self.assertEqual(self.out(table), "0\t1\n1\t9\n2\t54\n3\t321\n")
        (record,) = self.records(f"{table} --quarter-turns")
        self.assert_has(record, puzzle="twisty", layers=[1, 6, 27, 120], exhausted=False)
        (record,) = self.records("twisty - --moves U2,R2", input=CUBE.read_text())
        self.assert_has(record, states=12, exhausted=True)

    def test_a_solution_names_its_moves(self):
        solve = f"""twisty {CUBE} --solve "R U2 F'" """
        self.assertEqual(self.out(solve + "--path"), "F U2 R'\n3\n")
        self.assert_has(self.records(solve)[0], status="solved", moves=3, path=["F", "U2", "R'"])
        self.assertEqual(self.out(solve + "--quarter-turns --count-paths"), "2\n")
        self.assertEqual(self.out(solve + "--moves U,R"), "no solution\n")

    def test_each_step_that_is_shown_can_be_solved_in_turn(self):
        steps = self.out(f"twisty {WHEELS} --solve 'L R2 L' --show").split("\n\n")[:-1]
        blocks = "".join("Scramble\n" + step.partition("\n")[2] + "\nEnd\n" for step in steps)
        self.assertEqual(self.out(f"twisty {WHEELS} --solve-file -", input=blocks), "3\n2\n1\n0\n")

    def test_a_file_of_scrambles_gets_an_answer_each(self):
        flipped = "EDGES\n1 2 3 4 5 6 7 8 9 10 11 12\n1 0 0 0 0 0 0 0 0 0 0 0"
        text = f'ScrambleAlg "a\\b"\nR U\nEnd\nScramble flip\n{flipped}\nEnd\nF F F F\n'
        (self.folder / "s.scr").write_text(text, "utf-16")
        self.assertEqual(self.out(f"twisty {CUBE} --solve-file s.scr"), "2\nno solution\n0\n")
        first, second, third = self.records(f"twisty {CUBE} --solve-file s.scr")
        self.assert_has(first, case=1, name='"a\\b"', moves=2)
        self.assert_has(second, case=2, name="flip", status="unsolvable")
        self.assert_has(third, case=3, name=None, path=[])

    def test_profile_reads_both_files_for_every_row(self):
        rows = self.records(f"profile -t 1 twisty {WHEELS} --solve-file -", input="L R\n")
        self.assertEqual([row["moves"] for row in rows], [2] * 4)
        rows = self.records("profile -t 1 twisty -", input=WHEELS.read_text())
        self.assertEqual([row["store"] for row in rows], ["hash", "frontier", "bits"])
        self.assertEqual(len({str(row["layers"]) for row in rows}), 1)

    def test_a_checkpoint_is_for_one_set_of_rules(self):
        table = f"twisty {POCKET_CUBE} --checkpoint saved --moves U,R"
        self.fanout(f"{table} --store bits --max-depth 4")
        self.assert_refused(f"{table} --quarter-turns", "is for another search")
        (record,) = self.records(f"{table} --store disk")
        self.assert_has(record, states=29160, resumed_states=1 + 6 + 18 + 53 + 148)

    def test_mistakes(self):
        (self.folder / "bad.tws").write_text(WHEELS.read_text().replace("4 1 3", "4 1 4"))
        self.assert_refused("twisty bad.tws", "bad.tws: line 10:", "should a 4 be a 3?")
        self.assert_refused("twisty missing.tws", "cannot open missing.tws")
        self.assert_refused(f"twisty {WHEELS} --moves L,X", 'no move "X"', "are L R")
        self.assert_refused(f"twisty {WHEELS} --solve LR", "--solve:", "spaces between")
        self.assert_refused(f"twisty {WHEELS} --solve-file -", "line 2", input="L\nQ\n")
        self.assert_refused("twisty - --solve-file -", "cannot hold both")
        self.assert_refused(f"twisty {CUBE} --store bits", "too many")
