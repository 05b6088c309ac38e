"""A built chapter with only some kinds of card, for tests that look at nothing else.

A whole chapter has over 15,000 elements, which Chromium lays out at each visit and each key.
"""

from functools import cache

from selectolax.lexbor import LexborHTMLParser

READING = """article :is(p:not([class]), blockquote, table, .ll-formula, .ll-derivation, .ll-source,
    .ll-picture svg, .ll-setup:not(#imported)):not(.ll-card *, .ll-checklist *)"""
CARDS = {
    "derivation": ".ll-task:has(> logit-derivation)",
    "exercise": ".ll-task:has(> logit-exercise)",
    "problem": ".ll-task:has(> logit-problem)",
    "quiz": ".ll-task:has(> logit-quiz)",
    "cell": ".ll-code:has(> logit-cell)",
    "explorer": "logit-explorer, script[data-worker]",
}


@cache
def abridged(path, kinds):
    assert kinds <= CARDS.keys(), f"The kinds of card are {', '.join(CARDS)}."
    page = LexborHTMLParser(path.read_bytes())
    for selector in [READING, *(CARDS[kind] for kind in CARDS.keys() - kinds)]:
        for element in reversed(page.css(selector)):  # inner ones first
            element.decompose()
    return page.html.encode()
