"""A user's saved search, when the program changes between its runs."""

import shutil

from harness import BUILD, ROOT, Case


class RebuiltProgram(Case):
    def setUp(self):
        super().setUp()
        for name in ("first", "second"):
            shutil.copy(BUILD / "bin/saved_switches", self.folder / name)
        with open(self.folder / "second", "ab") as program:
            program.write(b"another build")

    def answer(self, command):
        return self.call(command.split()).stdout.strip()

    def test_a_folder_with_no_name_serves_only_the_build_that_wrote_it(self):
        self.assertEqual(self.answer("./first c 4"), "-1")
        self.assertIn("another build", self.call(["./second", "c", "20"], 2).stderr)
        (self.folder / "first").rename(self.folder / "moved")
        self.assertEqual(self.answer("./moved c 20"), "10 resumed")

    def test_a_name_vouches_for_the_rules(self):
        self.assertEqual(self.answer("./first c 4 switches"), "-1")
        self.assertEqual(self.answer("./second c 20 switches"), "10 resumed")

    def test_each_stored_format_goes_on(self):
        for fixture, name in [("v1-switches", ""), ("v2-switches", "switches")]:
            shutil.copytree(ROOT / "tests/fixtures" / fixture, self.folder / fixture)
            self.assertEqual(self.answer(f"./first {fixture} 6 {name}"), "-1 resumed")
            self.assertEqual(self.answer(f"./first {fixture} 20 {name}"), "10 resumed")
