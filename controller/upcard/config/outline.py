"""Finds the line of each key of a TOML text, which tomllib does not tell.

The text is cut into tokens: strings, comments, bare words, brackets, commas, equals signs and line
ends. Words gather until an `=` makes them a key, or a `]` makes them a heading. Nothing here
refuses anything, so it reads broken text too.
"""

import re

from upcard.config.mistakes import KeyPath, Mistake

SET_TWICE = "This was already set, further up. Put its keys in one place."
_LONGEST_PATH = 64  # keeps the work small for a key with thousands of dots
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?'''
    r"|#[^\n]*|[\w-]+|[\n\[\]{}=,]",
    re.DOTALL,
)


class Outline:
    """Each key's line, the keys that are set twice, and the deepest nesting."""

    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self.repeats: dict[int, Mistake] = {}  # by line
        self.depth = 0
        self.deepest_line = 0

        self._defined: set[KeyPath] = set()
        self._implied: set[KeyPath] = set()
        self._line = 1
        self._section: KeyPath = ()
        self._key: KeyPath = ()  # the latest key or heading
        self._words: list[str] = []
        self._opened: list[KeyPath] = []  # the key of each open [ or {
        self._in_value = False
        for token in _TOKEN.findall(text):
            self._take(token)
            self._note_depth()
            self._line += token.count("\n")

    def line_of(self, path: KeyPath) -> int:
        """The line of this key, or of the nearest section around it that the text has."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 0)

    def _take(self, token: str) -> None:
        if token in ("[", "{"):
            self._opened.append(self._key)
            self._words = []
        elif token == "=":
            self._end_key()
        elif token == "]" and self._words and not self._in_value:
            self._end_heading()
        elif token in ("]", "}"):
            del self._opened[-1:]
        elif token in ("\n", ","):
            self._words = []
            if not self._opened:
                self._in_value = False
        elif not token.startswith("#"):
            self._words.append(token.strip("\"'"))

    def _end_key(self) -> None:
        around = self._opened[-1] if self._opened else self._section
        self._define(around)
        # `a.b = 1` implies a section `a`, which a heading may not then open.
        for length in range(len(around) + 1, len(self._key)):
            self._implied.add(self._key[:length])
        self._in_value = True

    def _end_heading(self) -> None:
        self._define(around=())
        self._section = self._key
        self._opened = []

    def _define(self, around: KeyPath) -> None:
        key = (*around, *self._words)[:_LONGEST_PATH]
        self._key = key
        self._words = []
        if key and key in self._defined:
            why = f"this is also on line {self.lines[key]}. Keep one of them."
            self.repeats.setdefault(self._line, Mistake(key, why, self._line))
        elif key in self._implied:
            self.repeats.setdefault(self._line, Mistake((), SET_TWICE, self._line))
        self._defined.add(key)
        for length in range(1, len(key) + 1):
            self.lines.setdefault(key[:length], self._line)

    def _note_depth(self) -> None:
        depth = max(len(self._opened), len(self._key))
        if depth > self.depth:
            self.depth = depth
            self.deepest_line = self._line
