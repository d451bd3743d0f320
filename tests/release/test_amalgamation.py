"""The two generated files, compiled with no flag of Fogline's."""

import shutil
import unittest

from harness import ARM_COMPILER, HELLO, ROOT, WARNINGS, WINDOWS_COMPILER, assert_one_hash, attempt
from harness import defined_symbols, game, native_kernels, new_folder, run


class Amalgamation(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = new_folder()
        run("make", "-C", ROOT, "amalgamation", f"BUILD={folder}")
        cls.files = folder / "amalgamation/fogline"
        cls.source = cls.files / "fogline.c"

    def scenario(self, compiler, *flags):
        folder = new_folder()
        run(compiler, *flags, *WARNINGS, "-c", self.source, cwd=folder)
        # The scenario's own arithmetic must not be fused either.
        run(compiler, "-ffp-contract=off", "-static", "-pthread", "fogline.o",
            *(f"-I{ROOT / name}" for name in ("include", "tests", "examples")),
            ROOT / "tests/scenario/main.c", *sorted(ROOT.glob("tests/scenario/game/*.c")),
            ROOT / "examples/thread_pool.c", "-lm", cwd=folder)
        return folder / "a.out"

    def test_hello_builds_from_the_two_files(self):
        self.assertEqual(sorted(f.name for f in self.files.iterdir()), ["fogline.c", "fogline.h"])
        folder = game()
        shutil.copytree(self.files, folder / "fogline")
        run("cc", "-I.", "-c", "hello.c", "fogline/fogline.c", cwd=folder)
        run("cc", "hello.o", "fogline.o", "-lm", cwd=folder)
        self.assertEqual(run(folder / "a.out"), HELLO)
        symbols = defined_symbols(folder / "fogline.o")
        self.assertEqual({name for name in symbols if not name.startswith("fogline_")}, set())

    def test_avx2_is_chosen_at_run_time(self):
        program = self.scenario("gcc", "-O2")
        assert_one_hash(self, [program], native_kernels())
        old_processor = ["qemu-x86_64", "-cpu", "core2duo", program]
        self.assertIn("not available", attempt(*old_processor, "avx2").stderr)
        assert_one_hash(self, old_processor, ["best"])

    def test_gcc_does_not_fuse_multiply_and_add(self):
        program = self.scenario("gcc", "-O3", "-march=native", "-ffp-contract=fast")
        assert_one_hash(self, [program], native_kernels())

    def test_clang_does_not_fuse_multiply_and_add(self):
        assert_one_hash(self, [self.scenario("clang", "-O2", "-march=native")], native_kernels())

    def test_arm64(self):
        program = self.scenario(ARM_COMPILER, "-O2")
        assert_one_hash(self, ["qemu-aarch64", program], ["scalar", "neon"])

    def test_it_compiles_for_windows(self):
        run(WINDOWS_COMPILER, "-fsyntax-only", "-Wall", "-Wextra", "-Werror", self.source)

    def test_fast_maths_is_refused(self):
        result = attempt("gcc", "-fsyntax-only", "-ffast-math", self.source)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("-fno-fast-math", result.stderr)
