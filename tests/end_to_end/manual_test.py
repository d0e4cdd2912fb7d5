"""The manual says what the programs do."""

import re
import subprocess

from harness import BUILD, ROOT, WHEELS, Case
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
                # An example that does not end in 0 says so in a comment.
                code = int(re.findall(r"# Exit code (\d+)", command + "# Exit code 0")[0])
                printed = self.call(["bash", "-c", command], code, stderr=subprocess.STDOUT).stdout
                # An ellipsis stands for anything.
                pattern = ".*".join(map(re.escape, shown.split("…")))
                self.assertTrue(re.fullmatch(pattern, printed, re.S), f"{command}\n{printed}")
                examples += 1
        self.assertGreater(examples, 15)

    def test_listings_are_the_files_that_are_built_and_run(self):
        manual = "".join(page.read_text() for page in PAGES)
        for example in (ROOT / "docs/examples").iterdir():
            is_linked = f"](examples/{example.name})" in manual
            self.assertTrue(is_linked or example.read_text() in manual, example.name)
        listings = [text for page in PAGES for text in blocks(page, "cpp") if "int main" in text]
        files = [example.read_text() for example in (ROOT / "docs/examples").iterdir()]
        self.assertEqual([text for text in listings if text not in files], [])

    def test_the_puzzle_that_is_built_line_by_line_is_the_example(self):
        self.assertEqual("\n".join(blocks(ROOT / "docs/twisty.md", "tws")), WHEELS.read_text())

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


class CompilerMessages(Case):
    def compile(self, source, code):
        compiler = [self.environment.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-xc++", "-"]
        for folder in re.findall(r"absl_DIR:PATH=(.*)/lib", (BUILD / "CMakeCache.txt").read_text()):
            compiler += ["-I", f"{folder}/include"]
        compiler += ["-isystem", ROOT / "engine/include"]  # As CMake gives an installed header.
        return self.call(compiler, code, input="#include <fanout/search.h>\n" + source).stderr

    def test_a_puzzle_that_lacks_a_member_is_told_which(self):
        source = """struct Broken { struct State { char a; int b; }; };
            auto table = fanout::Explore(Broken{}, Broken::State{});"""
        errors = self.compile(source, 1)
        for member in ("void Successors(State", "needs == and <", "uint64_t Hash(State)"):
            self.assertIn(member, errors)

    def test_a_cost_or_a_label_is_never_passed_over(self):
        source = """struct Costly { using State = int; using MoveLabel = int; int MoveCost(int);
                void Successors(int, auto&& visit) const { visit(1, true); } };
            auto found = fanout::ShortestPath(Costly{}, 0, 1);"""
        self.assertIn("costs need `int MoveCost(MoveLabel) const`", self.compile(source, 1))
        self.assertIn("deleted", self.compile(source.replace("int MoveCost(int);", ""), 1))

    def test_a_member_that_is_not_const_gets_a_warning(self):
        source = """struct Plain { using State = int; void Successors(int, auto&&) const {} };
            struct Bound : Plain { int LowerBound(int, int) { return 0; } };
            struct Back : Plain { void Predecessors(int, auto&&) {} };
            struct Ranks : Plain { int RankCount(); int Rank(int) const; int Unrank(int) const; };
            auto plain = fanout::ShortestPath(Plain{}, 0, 1);
            auto bound = fanout::ShortestPath(Bound{}, 0, 1);
            auto back = fanout::ShortestPath(Back{}, 0, 1);
            auto ranks = fanout::Explore(Ranks{}, 0);
            struct Classes : Plain { int Canonical(int) { return 0; } };
            auto classes = fanout::Explore(Classes{}, 0);
            struct Promoted : Plain { using State = char; int Canonical(char) const; };
            auto promoted = fanout::ShortestPath(Promoted{}, 'a', 'b');
            struct Guided : Plain { int GoalBound(int) { return 0; } };
            auto guided = fanout::ShortestPath(Guided{}, 0, 1);"""
        warnings = re.findall(r"<stdin>:(\d+):.*fanout ignores this", self.compile(source, 0))
        self.assertEqual(set(warnings), {"7", "8", "9", "11", "13", "15"})
