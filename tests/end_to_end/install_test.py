"""Installing fanout, and using it from another project."""

import json
import re
import shutil
import unittest

from harness import BUILD, ROOT, Case

CONSUMER = ROOT / "tests/consumer"
PREFIX_PATH = re.findall(
    r"^CMAKE_PREFIX_PATH:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M
)


class Install(Case):
    def configure(self, *options, prefixes=()):
        search = ";".join([*prefixes, *PREFIX_PATH])
        command = ["cmake", "-S", CONSUMER, "-B", "user", "-G", "Ninja", *options]
        self.call([*command, f"-DCMAKE_PREFIX_PATH={search}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"])
        commands = json.loads((self.folder / "user/compile_commands.json").read_text())
        for entry in commands:
            if entry["file"].endswith("consumer/main.cc"):
                self.assertNotRegex(entry["command"], r" -(W|O|march|f)")
            self.assertNotRegex(entry["file"], r"_test\.cc|/bench/|/cli/")

    def test_find_package(self):
        self.call(["cmake", "--install", BUILD, "--prefix", "prefix"])
        self.configure(prefixes=[str(self.folder / "prefix")])
        self.call(["cmake", "--build", "user"])
        self.assertEqual(self.call(["user/consumer"]).stdout, "33 2 92 181440 120 4\n")

    def test_add_subdirectory(self):
        self.configure(f"-DFANOUT_FOLDER={ROOT}")

    @unittest.skipUnless((ROOT / ".git").exists(), "this is not a git checkout")
    def test_fetch_content(self):
        self.configure(f"-DFANOUT_GIT=file://{ROOT}")

    @unittest.skipUnless(
        shutil.which("dpkg-shlibdeps") and not PREFIX_PATH, "it needs Debian's libraries"
    )
    def test_debian_package(self):
        self.call(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "."])
        (package,) = self.folder.glob("*.deb")
        self.assertIn("libtbb", self.call(["dpkg-deb", "--field", package, "Depends"]).stdout)
        self.call(["dpkg-deb", "--extract", package, "root"])
        self.environment["PATH"] = f"{self.folder}/root/usr/bin:/usr/bin:/bin"
        share = self.folder / "root/usr/share"
        example = share / "fanout/examples/rtg/five-pairs.txt"
        self.assertEqual(self.out(f"rtg {example}"), "Part 1: 33\nPart 2: 57\n")
        self.assertIn(r"\-\-checkpoint", (share / "man/man1/fanout.1").read_text())

        def complete(*words):
            script = f"""source {share}/bash-completion/completions/fanout
                COMP_WORDS=({" ".join(words)}); COMP_CWORD={len(words) - 1}
                _fanout fanout {words[-1]} {words[-2]}; echo "${{COMPREPLY[@]}}" """
            return self.call(["bash", "-c", script]).stdout.split()

        self.assertEqual(complete("fanout", "r"), ["rtg", "robots"])
        self.assertEqual(complete("fanout", "queens", "--th"), ["--threads"])
        self.assertEqual(complete("fanout", "rtg", "--encoding", "c"), ["counts"])
