"""Mistakes, and what they must never cost."""

import os
import pty
import resource
import zlib

from harness import FIVE_PAIRS, JUDGE, TWO_PAIRS, Case

COMMANDS = (
    "rtg robots superqueens queens status merge verify tiles pancake twisty profile info".split()
)


def no_room_on_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))


class Usage(Case):
    def test_help(self):
        for command in COMMANDS:
            self.assertIn(f"\n  {command} ", self.out("--help"))
            self.assertIn(f"Examples:\n  fanout {command}", self.out(f"{command} --help"))
        self.assertRegex(self.out("--version"), r"^fanout \d+\.\d+\.\d+\n$")
        self.assertIn("portable", self.out("info"))
        self.assertEqual(self.out("-t2 --quiet queens 6 --pieces=6"), "4\n")

    def test_bad_usage_is_refused_by_name(self):
        for arguments, *parts in [
            ("", "a command is needed"),
            ("queen 8", 'did you mean "queens"'),
            ("queens", "needs N"),
            ("queens 8 9", '"9"'),
            ("queens 33", "1 to 32"),
            ("queens -3", '"-3"'),
            ("queens 10000001 --one", "10000000"),
            ("queens 40 --one --place 1,1", "1 to 32"),
            ("queens 40 --pieces 11", "up to 64 with at most 10 pieces"),
            ("queens 40 --pieces 9..11", "up to 64 with at most 10 pieces"),
            ("queens 30..33", "1 to 32"),
            ("queens 8 --pieces 3..2", "B in --pieces A..B"),
            ("queens 7..8 --pieces 2..3", "--pieces 2..3 needs one size"),
            ("queens 8 --pieces 2..3 --list", "--list needs one number of pieces"),
            ("queens 8 --classes --shard 1/2", "--classes", "excludes", "--shard"),
            ("queens 8 --uniq", 'did you mean "--unique"'),
            ("queens 8 --show", "queens cannot use --show"),
            ("queens 8 --unique --place 1,1", "--unique", "excludes", "--place"),
            ("queens 8 --limit 1", "--limit requires --list"),
            ("queens 8 --place 9,1", "off the board"),
            ("queens 8 --shard 0/2", "--shard", "I/M"),
            ("queens 8 --shard 3/2", "past the last"),
            ("queens 8 --from c", "--from requires --checkpoint"),
            ("queens 9..8", "B in A..B", "9 to 64"),
            ("queens ..8", "A in A..B"),
            ("queens 4..8 --checkpoint c", "--checkpoint needs one size"),
            ("queens 30 --split join", "1 to 29"),
            ("queens 31 --split colors", "colours", "1 to 30"),
            ("superqueens 12 --split colours", "only for queens", "knight's move changes colour"),
            ("queens 8 --log-every often", "--log-every"),
            ("verify c --sample 1", "--sample", "1%"),
            ("verify c --sample 101%", "--sample"),
            ("verify c --sample nan%", "--sample"),
            ("status missing", "cannot open missing"),
            ("queens 8 --isa mmx", "mmx", "portable"),
            ("queens 8 -t 0", "--threads"),
            ("queens 8 -t 4097", "4096"),
            ("queens 8 -t 1 -t 2", "given twice"),
            ("queens 8 --threads", "--threads"),
            ("queens 8 --checkpoint --unique", '--checkpoint needs a value before "--unique"'),
            ("queens 8 --time-limit soon", "--time-limit", "90s"),
            ("queens 8 --memory-limit 4X", "--memory-limit", "512M"),
            ("queens 8 --memory-limit G", "--memory-limit", '"G"'),
            ("queens 8 --time-limit h", "--time-limit", '"h"'),
            ("queens 8 --time-limit 0x10", "--time-limit"),
            ("queens 8 --split middle", "--split", "middle", "first-row"),
            ("queens 8 --checkpoint ''", "--checkpoint must be some text"),
            ("rtg missing.txt", "missing.txt"),
            ("rtg .", "directory"),
            ("rtg /dev/zero", "4 MiB"),
            (f"rtg {FIVE_PAIRS} --state 11", "--state conflicts"),
            ("rtg --state 1x", "--state"),
            ("rtg --state 11 --part 1 --extra-pairs 1", "--part excludes --extra-pairs"),
            ("rtg --state 11 --json --show", "--json", "excludes", "--show"),
            ("rtg --state 14 --floors 3", "--floors", "not 4"),
            ("rtg --state 11 --extra-pairs 1000", "1000"),
            (f"rtg --state {'44' * 14} --encoding items", "items encoding holds at most 15"),
            ("rtg --state 1121 --store bits", "bits store"),
            ("rtg --state 11 --check missing.txt", "missing.txt"),
            ("rtg --state 11 --check - --show", "--check", "excludes", "--show"),
            ("rtg --check -", "both come from standard input"),
            (f"rtg --state 11 --check {FIVE_PAIRS}", "five-pairs.txt: line 1"),
            (f"robots {JUDGE} --encoding pairs", "pairs", "bitboard"),
            ("tiles 7x4", "25 cells"),
            ("pancake", "needs N"),
            ("pancake 129", "128"),
            ("pancake 3 --path", "--path needs --solve"),
            ("pancake --solve 2,1 --limit 3", "--limit", "--all-paths"),
            ("pancake --solve 2,1 --all-paths --count-paths", "--all-paths", "--count-paths"),
            ("pancake --solve 2,1 --solve-file -", "--solve-file"),
            ("pancake --solve-file missing.txt", "missing.txt"),
            ("pancake --solve 2,1 --algorithm idastar --store hash", "no store"),
            ("tiles 2x2 --goal spiral", "--goal needs --solve"),
            ("tiles 2x2 --solve 1230 --goal snail", "gap-first", '"snail"'),
            ("rtg --state 11,23 --count-paths --encoding counts", "elements apart"),
            ("tiles 3", "WxH"),
            ("tiles 2x2 --show", "--show needs --solve"),
            ("tiles 2x2 --algorithm bidirectional", "no goal"),
            ("tiles 2x2 --solve 1,1,2,0", "--solve", "1 is repeated", "3 is missing"),
            ("pancake 3 --solve 1,2,3 --store frontier", "frontier store"),
            ("merge missing", "missing"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(arguments, *parts)

    def test_values_are_read_as_people_write_them(self):
        self.assertEqual(self.out("queens 010 -t 02 -t 02 -q -q --pieces 010"), "724\n")
        for limits in ("1.5G --time-limit .5H", "512mib --time-limit 600", "900000000"):
            self.assertEqual(self.out(f"queens 8 --memory-limit {limits}"), "92\n")

    def test_an_options_value_is_not_taken_for_the_command(self):
        self.assertEqual(self.out("-t 1 -- queens 8"), "92\n")
        self.assertEqual(self.out("--checkpoint queens superqueens 10"), "4\n")
        self.assertIn("question superqueens 10", (self.folder / "queens").read_text())

    def test_a_users_text_cannot_steer_the_terminal(self):
        name = "a\x1b[2J\x9b\u202eb"
        body = f"fanout-checkpoint 1\nquestion {name}\nnumbering n\nunits 1\ndivisor 1\nshard 1/1\n"
        body = f"{body}done 0 1 7\n".encode()
        (self.folder / "c").write_bytes(body + b"crc32 %08x\n" % zlib.crc32(body))
        for arguments, code in [
            (f"rtg '{name}'", 2),
            (f"'{name}'", 2),
            (f"queens 8 --isa '{name}'", 2),
            (f"queens 8 --svg '{name}/p.svg'", 1),
            ("queens 8 --checkpoint c", 2),
            ("merge c --json", 0),
        ]:
            with self.subTest(arguments):
                result = self.fanout(arguments, code)
                self.assertIn("a\\u001b[2J\\u009b\\u202eb", result.stdout + result.stderr)
                self.assertTrue((result.stdout + result.stderr).isascii())

    def test_the_whole_input_is_checked_before_any_answer(self):
        (self.folder / "in.txt").write_text("2\n1 2\nAX\n2\nA.\nX\n")
        self.assert_refused("robots in.txt", "in.txt: line 6", "has 1 cell")
        large = "2\n1 2\nAX\n1 200\nAX" + "." * 198
        self.assert_refused("robots --encoding bitboard", "line 5", "128 cells", input=large)

    def test_does_not_wait_at_a_terminal(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        for command in ("rtg", "robots"):
            self.assert_refused(command, "expected a FILE", stdin=terminal)

    def test_a_failed_write_is_an_error_and_destroys_nothing(self):
        with open("/dev/full", "w") as full:
            for arguments in ("queens 8", "queens 12 --list", "--help", f"robots {JUDGE}"):
                self.assert_refused(arguments, "standard output", code=1, stdout=full)
        picture = self.folder / "p.svg"
        picture.write_text("<svg>precious</svg>")
        result = self.fanout("queens 8 --svg p.svg", 1, preexec_fn=no_room_on_disk)
        self.assertIn("cannot write p.svg", result.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["p.svg"])
        self.assert_refused("robots p.svg --svg ./p.svg", "overwrite")
        for path in ("nowhere/p.svg", "."):  # Before a count that would never end.
            self.assert_refused(f"queens 32 --svg {path}", f"cannot write {path}", code=1)
        self.assertEqual(picture.read_text(), "<svg>precious</svg>")

    def test_a_picture_replaces_only_a_picture_or_an_empty_file(self):
        (self.folder / "in.txt").write_text(TWO_PAIRS.read_text())
        (self.folder / "page.html").write_text("<!-- <svg> --><html><svg></svg></html>")
        self.out("queens 8 --checkpoint a.checkpoint")
        search = "rtg in.txt --part 1 --checkpoint"
        self.out(f"{search} d")
        before = {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
        for arguments in (
            "rtg --svg in.txt",
            "rtg --svg /dev/stdin",
            "queens 8 --svg a.checkpoint",
            "queens 8 --svg page.html",
            "queens 8 --svg d/manifest",
            f"{search} d --svg d/manifest",
            f"{search} new --svg new/manifest",
        ):
            with self.subTest(arguments), open(self.folder / "in.txt") as layout:
                self.assert_refused(arguments, "--svg would", stdin=layout)
        after = {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
        self.assertEqual(after, before)
        for old in ("", '\ufeff<?xml version="1.0"?>\n<!-- Edited. -->\n<svg/>'):
            (self.folder / "p.svg").write_text(old)
            self.out("queens 8 --svg p.svg")
            self.assertIn("<rect", (self.folder / "p.svg").read_text())
