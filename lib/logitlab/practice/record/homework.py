"""A learner's own numbers for a problem. `web/src/homework/assignment.ts` finds the same ones."""

import unicodedata


def plain_id(typed: str) -> str:
    """The same ID, however it is spaced or capitalised."""
    return "".join(unicodedata.normalize("NFKC", typed).lower().split())


def own_seed(assignment: str, learner_id: str) -> int:
    """FNV-1a, since a page served to a classroom over plain HTTP has no SHA-256. Never 0."""
    hashed = 0x811C9DC5
    for byte in f"{assignment}\n{plain_id(learner_id)}".encode(errors="replace"):
        hashed = (hashed ^ byte) * 0x01000193 % 2**32
    return hashed + 1
