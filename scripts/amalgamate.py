#!/usr/bin/env python3
"""Usage: scripts/amalgamate.py FOLDER

Writes the core as two files, FOLDER/fogline.h and FOLDER/fogline.c.

A header with an include guard is written once, before all the code. One without, such as a
kernel, is part of each file that includes it. A private name that is also declared elsewhere
gets its file's name as a suffix.
"""

import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent

INCLUDE = re.compile(r'^#include "(.+)".*\n', re.MULTILINE)
GUARD = re.compile(r"^#ifndef (\w+_H)\n#define \1$", re.MULTILINE)
DEFINE = re.compile(r"^#\s*define (\w+)", re.MULTILINE)
FUNCTION_POINTER_TYPE = re.compile(r"^typedef [\w *]+\(\*(\w+)\)", re.MULTILINE)
DIRECTIVE = re.compile(r"^#(?:.*\\\n)*.*", re.MULTILINE)
COMMENT_OR_LITERAL = r"""/\*[\s\S]*?\*/|//.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|<[\w/]+\.h>"""
TOKEN = re.compile(COMMENT_OR_LITERAL + r"|\d[\w.]*|\w+|->|\S")
NESTING = {"{": 1, "(": 1, "[": 1, "}": -1, ")": -1, "]": -1}
TAGGED = ("struct", "union", "enum")

SOURCE_PROLOGUE = """
/* Fast maths and fused multiply-add would make results depend on the compiler and processor. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Compile fogline.c with -fno-fast-math: it relies on infinities, NaN and exact rounding"
#endif
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

/* Each platform uses only some of the inline helpers. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif

#include "fogline.h"
"""


@dataclass
class Part:
    """A source file or a guarded header, with the unguarded headers that it includes."""

    text: str
    headers: set[str]  # the guarded ones that it sees, directly or not


def read(name: str) -> str:
    folder = "include" if name.startswith("fogline/") else "src"
    return (ROOT / folder / name).read_text(encoding="utf-8")


def add_part(parts: dict[str, Part], name: str) -> None:
    """Adds the part after the headers that it needs."""
    headers: set[str] = set()

    def include(match: re.Match[str]) -> str:
        text = read(match[1])
        if not GUARD.search(text):
            return INCLUDE.sub(include, text)
        add_part(parts, match[1])
        headers.update({match[1]}, parts[match[1]].headers)
        return ""

    if name not in parts:
        parts[name] = Part(INCLUDE.sub(include, read(name)), headers)


def tokens_of(text: str) -> list[re.Match[str]]:
    return [token for token in TOKEN.finditer(text) if not token[0].startswith(("/*", "//"))]


def in_context(words: list[str]) -> Iterator[tuple[str, str, str, list[str]]]:
    """Each word between its neighbours, with the brackets around it. The braces of a type's
    definition are given as "struct", "union" or "enum"."""
    padded = [";", ";", *words, ";"]
    brackets: list[str] = []
    for earlier, before, word, after in zip(padded, padded[1:], padded[2:], padded[3:]):
        if NESTING.get(word) == -1:
            brackets.pop()
        yield before, word, after, brackets
        if NESTING.get(word) == 1:
            tags = [tag for tag in (earlier, before) if tag in TAGGED and before.isidentifier()]
            brackets.append(tags[0] if tags and word == "{" else word)


def declared_names(text: str) -> set[str]:
    """The macros, types, constants, variables and functions that a text declares at file scope."""
    names = set(DEFINE.findall(text))
    code = DIRECTIVE.sub("", re.sub(COMMENT_OR_LITERAL, " ", text))
    names.update(FUNCTION_POINTER_TYPE.findall(code))
    initialising = False
    code = FUNCTION_POINTER_TYPE.sub("", code)
    for before, word, after, brackets in in_context([token[0] for token in tokens_of(code)]):
        if not brackets and word in "=;":
            initialising = word == "="
        if initialising or not word.isidentifier():
            continue
        is_declarator = not brackets and after in "([=,;{" and word not in TAGGED
        is_constant = brackets == ["enum"] and before in "{,"
        if is_declarator or is_constant:
            names.add(word)
    return {name for name in names if not name.startswith(("_", "fogline_"))}


def rename(text: str, suffixes: dict[str, str]) -> str:
    """Members keep their names: they may belong to a type that other files share."""
    tokens = tokens_of(text)
    pieces = []
    copied = 0
    contexts = in_context([token[0] for token in tokens])
    for token, (before, word, after, brackets) in zip(tokens, contexts):
        declares_member = brackets[-1:] in (["struct"], ["union"]) and after in ";,[:"
        if word in suffixes and before not in (".", "->") and not declares_member:
            pieces += [text[copied:token.end()], suffixes[word]]
            copied = token.end()
    return "".join(pieces) + text[copied:]


def resolve_clashes(parts: dict[str, Part]) -> None:
    """A name belongs to the part that first declares it, and is renamed wherever that is seen."""
    owned: dict[str, set[str]] = {}
    for name, part in parts.items():
        owned[name] = declared_names(part.text).difference(*(owned[h] for h in part.headers))
    owners = Counter(local for names in owned.values() for local in names)
    for name, part in parts.items():
        part.text = rename(part.text, {
            local: "__" + re.sub(r"\W", "_", owner.removesuffix(".c"))
            for owner in [name, *part.headers] if not owner.startswith("fogline/")
            for local in owned[owner] if owners[local] > 1
        })


def section(name: str, text: str) -> str:
    macros = sorted(set(DEFINE.findall(text))) if name.endswith(".c") else []
    return f"\n/* ==== {name} ==== */\n\n{text}" + "".join(f"#undef {m}\n" for m in macros)


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8")
    banner = f"/* Fogline's core. Generated by `make amalgamation`: do not edit.\n\n{licence}*/\n"
    parts: dict[str, Part] = {}
    add_part(parts, "fogline/fogline.h")
    public = list(parts)
    for path in sorted((ROOT / "src").rglob("*.c")):
        add_part(parts, path.relative_to(ROOT / "src").as_posix())
    resolve_clashes(parts)
    private = sorted((name for name in parts if name not in public), key=lambda n: n.endswith(".c"))
    header = "".join(section(name, parts[name].text) for name in public)
    source = SOURCE_PROLOGUE + "".join(section(name, parts[name].text) for name in private)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "fogline.h").write_text(banner + header, encoding="utf-8")
    (folder / "fogline.c").write_text(banner + source, encoding="utf-8")


if __name__ == "__main__":
    main()
