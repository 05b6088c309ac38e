"""Finds the words of a chapter that are the glossary's terms, and not their everyday namesakes.

A term counts where it is in bold, as it is where it is defined. One that can mean nothing else
also counts where a sitting first uses it: any phrase, and the words that `terms.yml` lists.
"""

import re
from collections.abc import Callable

import yaml

from logitlab.book.contents import Book
from logitlab.book.glossary import Entry, read_glossary

TERMS = "chapters/reference/terms.yml"
# Headings, code, maths, links and tags.
NOT_PROSE = (
    r"^#.*|```[\s\S]*?```|`[^`]*`|\$\$[\s\S]*?\$\$|\$[^$]*\$|\[[^\]]*\]\([^)]*\)|</?\w[^>]*>"
)


class Terms:
    def __init__(self, book: Book) -> None:
        path = book.folder / TERMS
        listed = yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else {}
        self.entries = {name.lower(): e for e in read_glossary(book) for name in e.names}
        phrases = [name for name in self.entries if re.search("[ -]", name)]
        for form, name in listed.get("forms", {}).items():
            if name in self.entries:
                self.entries.setdefault(form, self.entries[name])
        technical = {*phrases, *listed.get("technical", [])} & self.entries.keys()
        words = "|".join(map(re.escape, sorted(technical, key=len, reverse=True))) or "(?!)"
        pattern = (
            rf"{NOT_PROSE}|\*\*(?P<bold>[^*]+)\*\*|(?<![\w-])(?P<plain>(?:{words})s?)(?![\w-])"
        )
        self.pattern = re.compile(pattern, re.IGNORECASE | re.MULTILINE)

    def linked(self, markdown: str, seen: set[str], link: Callable[[str, Entry], str]) -> str:
        """Link the terms in the text. `seen` has the anchors linked nearby, and is updated."""

        def replace(found: re.Match[str]) -> str:
            words = (found["bold"] or found["plain"] or "").lower()
            entry = self.entries.get(words) or self.entries.get(words.removesuffix("s"))
            if not entry or (found["plain"] and entry.anchor in seen):
                return found[0]
            seen.add(entry.anchor)
            return link(found[0], entry)

        return self.pattern.sub(replace, markdown)
