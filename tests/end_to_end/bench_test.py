"""Every benchmark runs once at its smallest size, and the report is written."""

import json
import re
import subprocess

from harness import BUILD, FIVE_PAIRS, ROOT, Case

GENERATED = {"algorithms", "comparisons", "encodings", "large-searches", "rtg", "scaling"}


def python_with_matplotlib():
    has_it = subprocess.run(["python3", "-c", "import matplotlib"], capture_output=True)
    return "python3" if has_it.returncode == 0 else "/usr/bin/python3"


class Bench(Case):
    def setUp(self):
        super().setUp()
        self.program = [python_with_matplotlib(), "-B", "-m", "report"]
        self.environment.update(PYTHONPATH=str(ROOT / "bench"), FANOUT_BUILD=str(BUILD))

    def page(self, name):
        return (self.folder / name).read_text()

    def pages_in(self, folder):
        """Their names, having checked that their links lead somewhere."""
        pages = list((self.folder / folder).glob("*.md"))
        for page in pages:
            self.assertNotIn("{{", page.read_text())
            for link in re.findall(r"\]\(([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")
        return {page.stem for page in pages}

    def test_a_whole_run_and_a_comparison(self):
        (self.folder / "old").mkdir()
        (self.folder / "old/counts.md").write_text("# My counts\n")
        self.fanout(
            "--size smoke --threads 1,2 --out old --peer 'liar:queens 8=echo 93'"
            " --peer 'rtg-twin=fanout rtg'"
        )
        front = self.page("old/README.md")
        self.assertRegex(front, r"2 threads are .* times as fast\*\* as 1")
        self.assertRegex(front, r"RTG: `\w+`.* is the fastest with 6 pairs")
        self.assertIn("[My counts](counts.md)", front)
        self.assertEqual(self.pages_in("old"), {"README", "counts", *GENERATED})
        self.assertIn("NOT fanout's answer: 93", self.page("old/comparisons.md"))
        for answers in ("33, 57", "37, 61", "47, 71", "31, 55"):
            self.assertRegex(self.page("old/rtg.md"), f"`{answers}`.* times (faster|slower)")
        self.assertNotIn("Four whole processes", self.page("old/rtg.md"))
        self.assertEqual(len(list(self.folder.glob("old/plots/*.png"))), 9)

        raw = json.loads((self.folder / "old/raw/benchmarks.json").read_text())
        for row in raw["benchmarks"]:
            row["real_time"] *= 2 if row["name"].startswith("visited/fanout/1/") else 1.02
        (self.folder / "new.json").write_text(json.dumps(raw))
        changes = self.out("--compare old new.json")
        self.assertRegex(changes, r"visited/fanout/1 .* 2.00 times slower")
        self.assertIn("\n1 of ", changes)

    def test_a_filtered_run_leaves_only_its_own_pages(self):
        self.fanout("--size smoke --out new --threads 1 --filter 'threads/tiles|rtg/counts/5'")
        self.assertEqual(self.pages_in("new"), {"README", "encodings", "scaling"})
        self.assertNotIn("times as fast**", self.page("new/README.md"))

        self.fanout("--size smoke --out new --filter 'route/pairs|rtg/counts/5' --update")
        self.assertEqual(self.pages_in("new"), {"README", "algorithms", "encodings", "scaling"})
        self.assertIn("match `route/pairs|rtg/counts/5` are from", self.page("new/README.md"))
        self.assert_refused("--quick --out new --update", "size smoke, not quick", code=1)

        self.fanout(f"--size smoke --out new --filter '^$' --peer 'aoc=fanout rtg < {FIVE_PAIRS}'")
        self.assertEqual(self.pages_in("new"), {"README", "rtg"})
        for answer in (93, 94):
            self.fanout(
                f"--size smoke --out new --filter '^$' --update --peer 'p:queens 8=echo {answer}'"
            )
        self.assertEqual(self.pages_in("new"), {"README", "rtg", "comparisons"})
        self.assertNotIn("answer: 93", self.page("new/comparisons.md"))
        self.assertIn("answer: 94", self.page("new/comparisons.md"))
        self.assertEqual(self.page("new/rtg.md").count("\n| `11,"), 1)

    def test_mistakes(self):
        (self.folder / "rtg.md").write_text("mine")
        self.assert_refused("--out .", "rtg.md is not a benchmark report", code=1)
        (self.folder / "README.md").write_text("mine")
        self.assert_refused("--out .", "README.md is not a benchmark report", code=1)
        self.assert_refused("--filter no-such-name --out x", "no benchmark matches", code=1)
        self.assert_refused("--threads two", "1,2,4")
        self.assert_refused("--compare README.md README.md", "not a benchmark run", code=1)
