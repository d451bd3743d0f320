"""Runs the command named by $FOGLINE in a folder of its own, and reads what it writes."""
import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

FOGLINE = os.path.abspath(os.environ["FOGLINE"])

# A wall along x = 2 with a door in it, and a guard behind the door.
DOORWAY = {
    "bounds": [-4, -4, 8, 4],
    "start": [0, 0],
    "obstacles": [
        {"id": "north", "points": [[2, -4], [2, -1]], "radius": 0.1},
        {"points": [[2, 1], [2, 4]], "radius": 0.1},
        {"id": "door", "points": [[2, -1], [2, 1]], "radius": 0.1, "door": True},
    ],
    "actors": [{"id": "guard", "x": 6, "z": 0}],
}


def predicted(kind, left, above, corner):
    if kind == 4:
        guess = left + above - corner
        return min((left, above, corner), key=lambda value: abs(guess - value))
    return (0, left, above, (left + above) // 2)[kind]


class Png:
    """An 8-bit grey or RGB picture."""

    def __init__(self, path):
        data = Path(path).read_bytes()
        self.width, self.height, self.depth, colour = struct.unpack(">IIBB", data[16:26])
        self.channels = {0: 1, 2: 3}[colour]
        self.packed, at = b"", 8
        while at < len(data):
            size, kind = struct.unpack(">I4s", data[at:at + 8])
            self.packed += data[at + 8:at + 8 + size] if kind == b"IDAT" else b""
            at += size + 12
        self.rows = []

    def decode(self):
        step, length = self.channels, self.width * self.channels
        raw, above = zlib.decompress(self.packed), bytes(step + length)
        for start in range(0, len(raw), length + 1):
            row = bytearray(step) + raw[start + 1:start + 1 + length]
            for i in range(step, step + length):
                guess = predicted(raw[start], row[i - step], above[i], above[i - step])
                row[i] = (row[i] + guess) % 256
            self.rows.append(row[step:])
            above = row

    def at(self, x, y):
        if not self.rows:
            self.decode()
        pixel = self.rows[y][x * self.channels:(x + 1) * self.channels]
        return pixel[0] if self.channels == 1 else tuple(pixel)


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("doorway.json", DOORWAY)

    def write(self, name, content):
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def fogline(self, words, *more, status=0, **options):
        """`words` is split at spaces; `more` are taken whole."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([FOGLINE, *words.split(), *more], cwd=self.folder, encoding="utf-8",
                              stderr=subprocess.PIPE, check=False, **options)
        self.assertEqual(done.returncode, status, f"{words}: {done.stderr}")
        self.assertNotIn("Sanitizer", done.stderr)
        return done

    def lines(self, words, *more, **options):
        output = self.fogline(words, *more, "--json", **options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def answer(self, words, *more, **options):
        (only,) = self.lines(words, *more, **options)
        return only

    def assert_refused(self, status, cause, words, *more, **options):
        """Nothing is printed or left behind, and the message holds `cause`."""
        before = self.files()
        done = self.fogline(words, *more, status=status, **options)
        self.assertIn(cause, done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertEqual(self.files(), before)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def png(self, name):
        return Png(self.folder / name)
