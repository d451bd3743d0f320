"""What the release checks share. Everything is built in a temporary folder outside the checkout."""

import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE = ROOT / "tests/release"
HELLO = "gate shut: hidden\ngate open: seen\n"
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
ARM_COMPILER = "aarch64-linux-gnu-gcc"
WINDOWS_COMPILER = "x86_64-w64-mingw32-gcc"

scratch = tempfile.TemporaryDirectory(prefix="fogline-release-")


def new_folder():
    return Path(tempfile.mkdtemp(dir=scratch.name))


def attempt(*command, cwd=None, **environment):
    return subprocess.run([str(word) for word in command], cwd=cwd, text=True, capture_output=True,
                          env=os.environ | {key: str(value) for key, value in environment.items()})


def run(*command, **options):
    result = attempt(*command, **options)
    if result.returncode != 0:
        raise AssertionError(f"{' '.join(result.args)}\n{result.stdout}{result.stderr}")
    return result.stdout


def build(source, *options, targets=("all",), **environment):
    folder = new_folder()
    run("cmake", "-S", source, "-B", folder, *options, **environment)
    run("cmake", "--build", folder, "--parallel", os.cpu_count(), "--target", *targets)
    return folder


def game(project=None):
    """A folder with two of the examples, and one of the projects beside this file."""
    folder = new_folder()
    for name in "hello.c", "load_level.c":
        shutil.copy(ROOT / "examples" / name, folder)
    if project:
        shutil.copy(HERE / project / "CMakeLists.txt", folder)
    return folder


def scenario(*options):
    return build(HERE / "scenario", "-DFOGLINE_WERROR=ON", *options) / "scenario"


@functools.cache
def plain_scenario():
    return scenario("-DCMAKE_C_COMPILER=gcc", "-DCMAKE_C_FLAGS=-O0")


@functools.cache
def plain_hash():
    return run(plain_scenario(), "scalar", 1)


@functools.cache
def native_kernels():
    """Those that this processor runs."""
    return [name for name in ("scalar", "sse2", "avx2", "neon")
            if "not available" not in attempt(plain_scenario(), name).stderr]


def assert_one_hash(test, command, kernels):
    for name in kernels:
        for workers in 1, 2, 8:
            with test.subTest(kernels=name, workers=workers):
                test.assertEqual(run(*command, name, workers), plain_hash())


def defined_symbols(file, *options):
    lines = run("nm", "--defined-only", "--extern-only", *options, file).splitlines()
    return {line.split()[2] for line in lines if len(line.split()) == 3}
