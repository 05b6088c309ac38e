"""A learner's own numbers for a problem. `web/src/homework/assignment.ts` finds the same ones."""

import unicodedata


def plain_id(typed: str) -> str:
    """The ID in a standard form, with no spaces or capitals."""
    return "".join(unicodedata.normalize("NFKC", typed).lower().split())


def own_seed(assignment: str, learner_id: str) -> int:
    """A learner's seed, never 0. It is FNV-1a, since a page on plain HTTP has no SHA-256."""
    hashed = 0x811C9DC5
    for byte in f"{assignment}\n{plain_id(learner_id)}".encode(errors="replace"):
        hashed = (hashed ^ byte) * 0x01000193 % 2**32
    return hashed + 1
