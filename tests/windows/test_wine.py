"""The Windows build, run under Wine, must do what the native one does.

`make windows` builds both, and names their folder in FOGLINE_BUILD.
"""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE = ROOT / "tests/windows"
NATIVE = Path(os.environ["FOGLINE_BUILD"]).resolve()
WINDOWS = NATIVE / "windows"
MINGW = "x86_64-w64-mingw32-gcc"
# No one code page holds these, and the last is two units of UTF-16.
NAME = "Äß 霧 Ж 🌫"
scratch = tempfile.TemporaryDirectory(prefix="fogline-wine-")
WINE = os.environ | {"WINEPREFIX": f"{scratch.name}/wine", "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
                     "WINEDLLOVERRIDES": "mscoree,mshtml=", "WINEPATH": str(WINDOWS), "DISPLAY": ""}


def setUpModule():
    # Wine's own processes start once, and must not hold the pipes of a test.
    os.mkdir(WINE["WINEPREFIX"])
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"], env=WINE)
    for command in ["wineserver", "--persistent=60"], ["wine", "wineboot", "--init"]:
        subprocess.run(command, env=WINE, check=True, timeout=300, stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL)


def attempt(program, *words, cwd=scratch.name, given=b""):
    """The status, the output and the complaints, with Unix's line ends."""
    command = [*["wine"] * str(program).endswith(".exe"), program, *words]
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=WINE, input=given,
                          capture_output=True, timeout=300)
    return done.returncode, *(each.decode().replace("\r\n", "\n")
                              for each in (done.stdout, done.stderr))


def run(*command, **options):
    status, output, complaints = attempt(*command, **options)
    assert status == 0, f"{command}: {status}\n{output}{complaints}"
    return output


def build(compiler, name, *inputs):
    run(compiler, "-std=c11", "-O1", "-ffp-contract=off", "-D_POSIX_C_SOURCE=200809L",
        *(f"-I{ROOT / each}" for each in ("include", "tests", "examples")), *inputs, "-o", name)
    return Path(scratch.name, name)


class Scenario(unittest.TestCase):
    SOURCES = [ROOT / "tests/scenario/main.c", *sorted(ROOT.glob("tests/scenario/game/*.c")),
               ROOT / "examples/thread_pool.c", "-pthread"]

    @classmethod
    def setUpClass(cls):
        native = build("gcc", "native", *cls.SOURCES, NATIVE / "libfogline.a", "-lm")
        cls.hash = run(native)
        cls.kernels = [name for name in ("scalar", "sse2", "avx2") if attempt(native, name)[0] == 0]

    def test_the_dll_gives_the_native_hash(self):
        program = build(MINGW, "dll.exe", *self.SOURCES, "-static", WINDOWS / "fogline.dll")
        self.assertIn("sse2", self.kernels)
        for name in self.kernels:
            for workers in 1, 8:
                self.assertEqual(run(program, name, workers), self.hash, (name, workers))

    def test_clang_cl_needs_no_flag_for_the_avx2_kernels(self):
        clang = Path(shutil.which("clang")).resolve()
        run(clang, "--driver-mode=cl", "/c", "/O2", "/std:c11", "/GS-", "/Zl", "/Gs999999",
            "/clang:-ffreestanding", "/clang:-ffp-contract=off", f"/I{ROOT}/include",
            f"/I{ROOT}/src", "/imsvc/usr/x86_64-w64-mingw32/include",
            f"/FI{HERE}/mingw_for_clang_cl.h", "--", ROOT / "src/simd/avx2.c",
            ROOT / "src/base/simd.c")
        program = build(MINGW, "cl.exe", *self.SOURCES, "-static", "avx2.obj", "simd.obj",
                        WINDOWS / "libfogline.a")
        self.assertEqual(run(program, self.kernels[-1]), self.hash)


class Files(unittest.TestCase):
    """Each system has a copy of the fixtures, in a folder with a hard name."""

    def setUp(self):
        self.folders = {}
        for program in NATIVE / "fogline", WINDOWS / "fogline.exe":
            self.folders[program] = self.folder = Path(tempfile.mkdtemp(dir=scratch.name))
            shutil.copytree(ROOT / "tests/level/fixtures", self.folder / NAME)
            shutil.copy(ROOT / "apps/common/estate.json", self.folder / f"{NAME}.json")

    def both(self, *words, status=0, **options):
        native, windows = (attempt(program, *words, cwd=folder, **options)
                           for program, folder in self.folders.items())
        self.assertEqual(windows, native, words)
        self.assertIn(native[0], [status] if status is not None else [0, 1], native)
        return native

    def assert_same_files(self):
        native, windows = ({path.name: path.read_bytes() for path in folder.iterdir()
                            if path.is_file()} for folder in self.folders.values())
        self.assertEqual(sorted(windows), sorted(native))
        for name in native:
            self.assertTrue(windows[name] == native[name], name)

    def windows(self, *words):
        return attempt(WINDOWS / "fogline.exe", *words, cwd=self.folder)

    def test_every_fixture_converts_to_the_same_bytes(self):
        levels = [path for path in sorted((self.folder / NAME).rglob("*")) if path.is_file()]
        formats = set()
        for i, level in enumerate(levels):
            is_heightmap = level.parent.name == "heightmap"
            options = ["--cell-size", "1", "--height-scale", "1"] * is_heightmap
            if self.both("convert", level.relative_to(self.folder), "-o", f"{NAME}{i}.json",
                         *options, status=None)[0] == 0:
                formats.add(level.relative_to(self.folder / NAME).parts[0])
        self.assertEqual(formats, {each.name for each in (self.folder / NAME).iterdir()})
        self.assert_same_files()

    def test_every_command_says_and_writes_the_same(self):
        level, fog, path = f"{NAME}.json", f"{NAME}.fog", "0,0 3,2 6,1"
        self.both("info", level, "--json")
        self.both("see", level, "--pairs", "-", given=b"0,1,0,5,1,0\r\n0,1,0,30,1,9\r\n")
        self.both("rays", level, "--at", "0,0")
        self.both("watch", level, "--path", path, "--json")
        self.both("check", level)
        self.both("render", level, "--size", "200x200", "-o", f"{NAME}.png")
        self.both("explore", level, "--path", path, "--save", fog)
        self.both("explore", level, "--path", "9,9", "--load", fog, "--save", fog)
        save = (self.folder / fog).read_bytes()
        self.both("explore", level, "--path", "9,9", "--load", "-", given=save)
        self.assertIn(f"{NAME}.tmx", self.both("info", f"{NAME}.tmx", status=1)[2])
        self.assert_same_files()

    def test_an_input_is_never_written_over_under_any_of_its_names(self):
        for output in f"{NAME}.json", f".\\{NAME}\\..\\{NAME}.JSON", f"Z:{self.folder}/{NAME}.json":
            status, _, complaint = self.windows("convert", f"{NAME}.json", "-o", output)
            self.assertEqual((status, "also uses" in complaint), (2, True), output)
        self.assertEqual(self.windows("explore", "estate", "--path", "0,0", "-o", "ä.png",
                                      "--save", "Ä.PNG")[0], 2)
        self.assert_same_files()

    def test_backslashes_and_devices(self):
        for output in f"{NAME}\\new.json", f"{NAME}\\new.json", "NUL":
            self.assertEqual(self.windows("convert", "estate", "-o", output)[0], 0, output)
        self.assertIn("obstacles", json.loads((self.folder / NAME / "new.json").read_text()))
        self.assert_same_files()

    def test_the_library_takes_utf8_in_a_program_whose_code_page_is_not(self):
        folder = self.folder / NAME
        (folder / f"{NAME}.tsj").write_text(json.dumps(
            {"type": "tileset", "name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 1}))

        def load(tileset):
            (folder / "map.tmj").write_text(json.dumps({
                "type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8,
                "tileheight": 8, "tilesets": [{"firstgid": 1, "source": tileset}],
                "layers": [{"type": "tilelayer", "name": "walls", "width": 1, "height": 1,
                            "data": [1]}]}))
            return attempt(program, given=str(folder / "map.tmj").encode())

        program = build(MINGW, "load.exe", HERE / "load_named.c", WINDOWS / "fogline-level.dll")
        self.assertEqual(load(f"{NAME}.tsj"), (0, "2 files\n", ""))
        self.assertIn("a pipe or a device", load("tiled")[2])
