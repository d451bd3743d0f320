import resource
import signal

from harness import DOORWAY, CommandTest


def with_a_full_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))


class Usage(CommandTest):
    def test_wrong_usage_names_its_cause(self):
        for words, cause in [
            ("", "Usage"),
            ("look estate", "'look' is not a command"),
            ("info", "needs a LEVEL"),
            ("info estate extra", "unexpected 'extra'"),
            ("info estate --colour", "unknown option '--colour'"),
            ("info estate --range 3", "info does not take --range"),
            ("info estate --padding", "--padding needs a value"),
            ("info estate --cell-size 0", "--cell-size: '0'"),
            ("info estate --height-encoding blue", "'blue'"),
            ("see estate --from 0,0", "--from and --to, or --pairs"),
            ("see estate --from 0,0 --to 1,1 --pairs p", "--from and --to, or --pairs"),
            ("rays estate", "needs --at P"),
            ("rays estate --at 1", "'1' is not a point"),
            ("rays estate --at 1,2,3,4", "'1,2,3,4' is not a point"),
            ("rays estate --at nan,0", "'nan,0' is not a point"),
            ("rays estate --at 1,2x", "'1,2x' is not a point"),
            ("rays estate --at 1e8,0", "past the limit"),
            ("rays estate --at 0,0 --range 1e99", "not a finite number"),
            ("rays estate --at 0,0 --range 1,5", "decimals with a point"),
            ("rays estate --at 0,0 --range 1e9", "--range: 1e+09 is past the limit"),
            ("rays estate --at 0,0 --cone 400", "between 0 and 360"),
            ("rays estate --at 0,0 --rays 64.5", "whole number"),
            ("render estate", "needs -o FILE"),
            ("render estate -o p --size 0x10", "--size"),
            ("render estate -o p --size 9000x10", "8192"),
            ("render estate -o p --bounds 5,0,1,1", "no area"),
            ("render doorway.json -o ./doorway.json", "also uses that file"),
            ("check estate --size 9x9", "need -o"),
        ]:
            with self.subTest(words):
                self.assert_refused(2, cause, words)

    def test_bad_input_names_the_file_the_place_and_the_cause(self):
        self.write("wrong.json", {"obstacles": [{"x": 0, "z": 0, "radius": "wide"}]})
        self.write("cut.json", '{"obstacles": [\n{"x": 0')
        self.assert_refused(1, "missing.json: ", "info missing.json")
        self.assert_refused(1, "wrong.json: obstacles[0].radius: ", "render wrong.json -o p.png")
        self.assert_refused(1, "cut.json: line 2", "info cut.json")
        self.assert_refused(1, "'gate'; the doors are door", "info doorway.json --open gate")
        self.assert_refused(1, "no/level.json: cannot write", "convert estate -o no/level.json")

    def test_a_failed_write_leaves_the_old_file_whole(self):
        self.write("old", "precious")
        for words in ("convert estate -o old", "render estate --size 40x30 -o old"):
            self.assert_refused(1, "old: cannot write", words, preexec_fn=with_a_full_disk)

    def test_output_that_cannot_be_written_is_an_error(self):
        with open(self.folder / "out", "w") as out:
            done = self.fogline("info estate", status=1, stdout=out, preexec_fn=with_a_full_disk)
        self.assertIn("standard output", done.stderr)

    def test_replacing_a_file_follows_its_link_and_keeps_its_permissions(self):
        real, link = self.folder / self.write("real", ""), self.folder / "link"
        real.chmod(0o640)
        link.symlink_to("real")
        self.fogline("convert estate -o link")
        self.assertTrue(link.is_symlink())
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)
        self.assertIn("gatekeeper", real.read_text())

    def test_a_file_called_estate_wins_over_the_built_in_level(self):
        self.assertEqual(self.answer("info estate")["bounds"], [0, 0, 48, 36])
        self.write("estate", DOORWAY)
        self.assertEqual(self.answer("info estate")["bounds"], DOORWAY["bounds"])

    def test_names_stay_text(self):
        name = 'tür "%s"\\\n\x1b[2J'
        self.write("odd.json", [{"id": name, "x": 1, "z": 0, "radius": 0.5}])
        self.assertEqual(self.answer("see odd.json --from 0,0 --to 2,0")["blocker"], name)
        self.assertIn('tür "%s"\\??[2J', self.fogline("see odd.json --from 0,0 --to 2,0").stdout)
