"""The manual says what the programs do."""

import re

from harness import BUILD, ROOT, Case
from usage_test import COMMANDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


class Manual(Case):
    def test_console_examples_print_what_they_show(self):
        (self.folder / "puzzles").symlink_to(ROOT / "puzzles")
        examples = 0
        for page in PAGES:
            for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
                command, shown = example.split("\n", 1)
                if command.startswith("scripts/test"):
                    continue
                command = command.replace("scripts/run", "fanout")
                printed = self.call(["bash", "-c", f"({command}) 2>&1 || true"]).stdout
                # An ellipsis stands for anything.
                pattern = ".*".join(map(re.escape, shown.split("…")))
                self.assertTrue(re.fullmatch(pattern, printed, re.S), f"{command}\n{printed}")
                examples += 1
        self.assertGreater(examples, 15)

    def test_listings_are_the_files_that_are_built_and_run(self):
        manual = "".join(page.read_text() for page in PAGES)
        for example in (ROOT / "docs/examples").iterdir():
            self.assertIn(example.read_text(), manual, example.name)

    def test_every_option_is_documented(self):
        reference = (ROOT / "docs/commands.md").read_text()
        for command in COMMANDS:
            for option in re.findall(r"--[a-z-]+", self.out(f"{command} --help")):
                self.assertIn(option, reference)

    def test_links_lead_somewhere(self):
        for page in [*PAGES, *(ROOT / "results").glob("*.md")]:
            prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_a_puzzle_that_lacks_a_member_is_told_which(self):
        source = """#include <fanout/search.h>
            struct Broken { struct State { char a; int b; }; };
            auto table = fanout::Explore(Broken{}, Broken::State{});"""
        compiler = [self.environment.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-xc++", "-"]
        for folder in re.findall(r"absl_DIR:PATH=(.*)/lib", (BUILD / "CMakeCache.txt").read_text()):
            compiler += ["-I", f"{folder}/include"]
        errors = self.call([*compiler, "-I", ROOT / "engine/include"], 1, input=source).stderr
        for member in ("void Successors(State", "needs == and <", "uint64_t Hash(State)"):
            self.assertIn(member, errors)
