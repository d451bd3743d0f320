import re
import shlex
from pathlib import Path

from harness import CommandTest

ROOT = Path(__file__).resolve().parents[2]


class Manuals(CommandTest):
    page = (ROOT / "docs/command-line.md").read_text()

    def test_both_manuals_have_every_command_and_option(self):
        man = (ROOT / "apps/cli/fogline.1").read_text().replace("\\-", "-")
        commands = re.findall(r"^  (\w+) ", self.fogline("--help").stdout, re.M)
        self.assertIn("render", commands)
        for command in commands:
            options = re.findall(r"^  (--[a-z-]+)", self.fogline(f"{command} --help").stdout, re.M)
            self.assertIn("--json", options)
            for word in (f"fogline {command}", *options):
                self.assertTrue(word in self.page and word in man, word)

    def test_the_examples_print_what_the_page_shows(self):
        examples = re.findall(r"^\$ fogline (.*)\n((?:(?!\$ |```).*\n)*)", self.page, re.M)
        self.assertGreater(len(examples), 5)
        for words, shown in examples:
            with self.subTest(words):
                self.assertEqual(self.fogline("", *shlex.split(words)).stdout, shown)
