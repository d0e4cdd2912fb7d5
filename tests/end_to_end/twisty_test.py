"""Puzzles from a file."""

import json
import os
import unittest

from harness import CUBE, IS_SLOW_BUILD, POCKET_CUBE, WHEELS, Case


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

    def test_slack_lists_longer_solutions_shortest_first(self):
        solve = f"""twisty {CUBE} --solve "U D R2 L2" --moves U,D,R2,L2,F2,B2 --all-paths"""
        self.assertEqual(len(self.out(solve).splitlines()), 4)
        self.assertEqual(self.out(f"{solve} --slack 0"), "R2 L2 U' D'\n")
        records = self.records(f"{solve} --slack 100 --limit 3")
        self.assertEqual(len(records), 3)
        self.assertEqual([row["moves"] for row in records], sorted(len(r["path"]) for r in records))
        self.assertEqual(self.out(f"{solve} --slack 100 --max-depth 4"), "R2 L2 U' D'\n")

    def test_an_orientation_that_is_in_the_way_is_named(self):
        solve = f"twisty {POCKET_CUBE} --moves U,F,R --solve 'L U'"
        self.assert_has(self.records(solve)[0], status="unsolvable", reason="orientation")
        self.assertIn("turned by x'", self.fanout(solve).stderr)

    def test_a_kpuzzle_is_read_as_a_tws_file_is(self):
        def move(permutation, twists):
            return {"P": {"permutation": permutation, "orientationDelta": twists}}

        pattern = {"pieces": [0, 1, 2, 3], "orientation": [0] * 4, "orientationMod": [1] * 4}
        puzzle = {
            "orbits": [{"orbitName": "P", "numPieces": 4, "numOrientations": 2}],
            "defaultPattern": {"P": pattern},
            "moves": {"A": move([1, 2, 0, 3], [1, 0, 0, 0]), "B": move([0, 1, 3, 2], [0] * 4)},
            "derivedMoves": {"C": "[A: B]"},
        }
        text = json.dumps(puzzle, indent=1)
        (record,) = self.records("twisty - --moves A,B", input=text)
        self.assert_has(record, layers=[1, 3, 4, 6, 6, 3, 1])
        self.assertEqual(self.out("""twisty - --solve "A B A'" --path""", input=text), "C\n1\n")
        text = json.dumps(puzzle)
        for old, new, fault in [
            ("[1, 2, 0, 3]", "[1, 2, 2, 3]", "moves.A.P.permutation: a move names each place"),
            ("[1, 2, 0, 3]", '[1, "2", 0, 3]', "moves.A.P.permutation[1]: expected a whole"),
            ('"B": {"P"', '"B": {"Q"', "moves.B.Q: this is not one of the orbits"),
            ('"B"', '"A"', 'has "A" twice'),
            ("[A: B]", "[A: D]", "derivedMoves.C:"),
            ("[A: B]", "A\\nMoveAlias D B", "line break"),
            ("[1, 1, 1, 1]", "[1, 1, 1, 3]", "must be 0 or 1"),
            ('"orbits"', '"sets"', 'needs "orbits"'),
            ('"moves":', '"moves"', "line 1, column"),
        ]:
            self.assert_refused("twisty -", fault, input=text.replace(old, new))

    @unittest.skipIf(IS_SLOW_BUILD, "a table that is worth keeping takes seconds when optimised")
    def test_a_large_table_is_kept_and_is_built_again_if_damaged(self):
        def tables():
            return self.records("info")[0]["cache_tables"]

        # Its fewest moves are 16, by the benchmarks of sebastianotronto/nissy-core.
        solve = f"""twisty {CUBE} --solve "D F' L2 F2 B D2 F U' D B2 R D F2 R2 B' U2" --path"""
        solve += " --memory-limit 400M"
        first = self.out(solve)
        self.assertTrue(first.endswith("\n16\n"))
        (table,) = (self.folder / "cache/fanout").iterdir()
        written, whole = table.stat().st_ino, table.read_bytes()
        os.link(table, self.folder / "held")
        self.assertEqual((self.out(solve), table.stat().st_ino, tables()), (first, written, 1))
        table.write_bytes(whole[:-100_000] + bytes(100_000))
        self.assertEqual(self.out(solve), first)
        self.assertTrue(table.read_bytes() == whole)

    def test_info_shows_the_cache(self):
        (record,) = self.records("info")
        self.assert_has(record, cache_folder=str(self.folder / "cache/fanout"), cache_bytes=0)
        shown = self.out("info --cache there --cache-limit 1G")
        self.assertIn("cache: there, with 0 tables in 0 KiB of 1 GiB", shown)
        self.assertIn("cache: none", self.out("info --no-cache"))

    def test_mistakes(self):
        (self.folder / "bad.tws").write_text(WHEELS.read_text().replace("4 1 3", "4 1 4"))
        self.assert_refused("twisty bad.tws", "bad.tws: line 10:", "should a 4 be a 3?")
        self.assert_refused("twisty missing.tws", "cannot open missing.tws")
        self.assert_refused(f"twisty {WHEELS} --moves L,X", 'no move "X"', "are L R")
        self.assert_refused(f"twisty {WHEELS} --solve LQ", "--solve:", 'no move "LQ"')
        self.assert_refused(f"twisty {WHEELS} --solve L --slack 2", "--all-paths")
        self.assert_refused(f"twisty {WHEELS} --solve-file -", "line 2", input="L\nQ\n")
        self.assert_refused("twisty - --solve-file -", "cannot hold both")
        self.assert_refused(f"twisty {CUBE} --store bits", "too many")
