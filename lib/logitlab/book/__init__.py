"""The book as data: parts, chapters, sections and typed blocks. Every output is made from it."""

from logitlab.book.chapter import Chapter
from logitlab.book.contents import Book, Page

__all__ = ["Book", "Chapter", "Page"]
