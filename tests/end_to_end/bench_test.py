"""Every benchmark runs once at its smallest size, and the report is written."""

import json
import subprocess

from harness import BUILD, ROOT, Case


def python_with_matplotlib():
    has_it = subprocess.run(["python3", "-c", "import matplotlib"], capture_output=True)
    return "python3" if has_it.returncode == 0 else "/usr/bin/python3"


class Bench(Case):
    def setUp(self):
        super().setUp()
        self.program = [python_with_matplotlib(), "-B", "-m", "report"]
        self.environment.update(PYTHONPATH=str(ROOT / "bench"), FANOUT_BUILD=str(BUILD))

    def test_a_whole_run_and_a_comparison(self):
        self.fanout("--size smoke --threads 1,2 --out old --peer 'liar:queens 8=echo 93'")
        page = (self.folder / "old/README.md").read_text()
        self.assertEqual(page.count("\n## "), 12)
        self.assertIn("NOT fanout's answer: 93", page)
        self.assertEqual(len(list(self.folder.glob("old/plots/*.png"))), 7)

        raw = json.loads((self.folder / "old/raw/benchmarks.json").read_text())
        for row in raw["benchmarks"]:
            row["real_time"] *= 2 if row["name"].startswith("visited/fanout/1/") else 1.02
        (self.folder / "new.json").write_text(json.dumps(raw))
        changes = self.out("--compare old new.json")
        self.assertRegex(changes, r"visited/fanout/1 .* 2.00 times slower")
        self.assertIn("\n1 of ", changes)

    def test_mistakes(self):
        (self.folder / "README.md").write_text("mine")
        self.assert_refused("--out .", "would be overwritten", code=1)
        self.assert_refused("--filter no-such-name --out x", "no benchmark matches", code=1)
        self.assert_refused("--threads two", "1,2,4")
        self.assert_refused("--compare README.md README.md", "not a benchmark run", code=1)
