"""Finds the line of each key in a TOML text, which no TOML parser tells."""

import re
from collections.abc import Iterator

from upcard.config.mistakes import KeyPath

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?'''
    r"|#[^\n]*|[\w-]+|[\n\[\]{}=,]",
    re.DOTALL,
)


class Outline:
    """Owns each key's line and the deepest nesting. It reads broken text too."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self.repeats: dict[int, KeyPath] = {}  # by line
        self.deepest = (0, 0)  # depth, and its line
        self._read(text)

    def line_of(self, path: KeyPath) -> int:
        """The line of this key, or of the nearest section around it that the text has."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 0)

    def _read(self, text: str) -> None:
        section: KeyPath = ()
        key: KeyPath = ()  # the last one given a value
        words: list[str] = []
        opened: list[KeyPath] = []  # the key of each open [ or {
        in_value = False
        defined: set[KeyPath] = set()
        for token, line in _tokens(text):
            if token in ("[", "{"):
                opened.append(key)
                words = []
            elif token == "=" or (token == "]" and not in_value and words):
                around = () if token == "]" else opened[-1] if opened else section
                key, words = (*around, *words)[:64], []
                if key in defined:
                    self.repeats.setdefault(line, key)
                defined.add(key)
                for length in range(1, len(key) + 1):
                    self.lines.setdefault(key[:length], line)
                if token == "]":
                    section, opened = key, []
                in_value = token == "="
            elif token in ("]", "}"):
                del opened[-1:]
            elif token in ("\n", ","):
                words, in_value = [], in_value and bool(opened)
            elif token[0] != "#":
                words.append(token.strip("\"'"))
            if (depth := max(len(opened), len(key))) > self.deepest[0]:
                self.deepest = depth, line


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        yield token, line
        line += token.count("\n")
