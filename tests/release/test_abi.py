"""The libraries keep their recorded interface, and the check tells a break from an addition."""

import sys
import unittest

from harness import ROOT, attempt, new_folder, run

LIBRARY = """#include <stddef.h>
#include <stdint.h>
typedef enum kind { NEAR = 1, FAR = 2 } kind;
enum { FLAG = 4 };
typedef struct point { float x, z; } point;
typedef struct options { uint32_t size; float range, cone; uint8_t snap; } options;
typedef struct result { float distance; } result;
typedef struct layout { uint32_t size, reserved[2]; } layout;
typedef void callback(int value);
void look(const options *options, point at, kind kind, result *result, size_t result_size) {}
void listen(callback *heard) {}
"""


class Abi(unittest.TestCase):
    def test_the_libraries_keep_their_recorded_interface(self):
        run(ROOT / "scripts/abi", "check", new_folder())


class Check(unittest.TestCase):
    def compare(self, old, new):
        self.assertIn(old, LIBRARY)
        folder = new_folder()
        source = folder / "library.h"
        for action, text in ("record", LIBRARY), ("check", LIBRARY.replace(old, new)):
            source.write_text(text)
            run("gcc", "-g", "-fno-eliminate-unused-debug-types", "-shared", "-fPIC",
                "-Wl,-soname,a.so.1", "-x", "c", source, cwd=folder)
            result = attempt(sys.executable, ROOT / "scripts/abi.py", action, "record", folder,
                             "a.out", cwd=folder)
        return result

    def test_breaks_are_named(self):
        for old, new, named in (
            ("void listen(callback *heard) {}", "", "exports listen"),
            ("point at,", "point *at,", "exports look"),
            ("int value", "long value", "typedef callback"),
            ("range, cone", "cone, range", "options.range at 4"),
            ("float distance", "int distance", "result.distance"),
            ("FAR = 2", "FAR = 3", "FAR = 2"),
            ("FLAG = 4", "FLAG = 8", "FLAG = 4"),
            ("x, z;", "x, z, y;", "struct point"),
            ("snap;", "snap, sweep;", "options.sweep"),
            ("cone; uint8_t snap;", "more, cone; uint8_t snap;", "options.cone"),
            ("reserved[2];", "reserved[2], more;", "struct layout"),
        ):
            with self.subTest(new):
                result = self.compare(old, new)
                self.assertEqual(result.returncode, 1)
                self.assertIn(named, result.stderr)

    def test_additions_pass(self):
        for old, new in (
            ("void listen", "void smell(void) {}\nvoid listen"),
            ("snap;", "snap; float more;"),
            ("distance;", "distance, bearing;"),
            ("reserved[2]", "more, reserved[1]"),
            ("FAR = 2", "FAR = 2, FURTHER = 3"),
        ):
            with self.subTest(new):
                result = self.compare(old, new)
                self.assertEqual((result.returncode, result.stderr), (0, ""))
