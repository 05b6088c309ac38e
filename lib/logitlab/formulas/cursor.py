"""A place in a line's tokens."""

from logitlab.formulas.errors import FormulaError
from logitlab.formulas.tokens import Token

RELATIONS = ("=", "<", ">", "≤", "≥", "≠", "≈", "←")
TIMES = ("*", "·", "@", "⊙")
CLOSING = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "⟪": "⟫", "|": "|", "‖": "‖"}


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.place = tokens, 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.place + ahead, len(self.tokens) - 1)]

    def next(self) -> Token:
        token = self.peek()
        self.place += 1
        return token

    def sees(self, *signs: str, ahead: int = 0) -> bool:
        token = self.peek(ahead)
        return token.kind == "sign" and token.text in signs

    def take(self, *signs: str) -> Token | None:
        return self.next() if self.sees(*signs) else None

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise FormulaError("expected", self.peek().at, text=sign)

    def close(self, opening: Token) -> None:
        if not self.take(CLOSING[opening.text]):
            if self.peek().kind == "end" or self.sees(*CLOSING.values(), "=", ";"):
                raise FormulaError("unclosed", opening.at, text=_shown(opening))
            raise self.surprise()

    def surprise(self) -> FormulaError:
        token = self.peek()
        if token.kind == "end":
            return FormulaError("unfinished", token.at)
        return FormulaError(
            "comma" if self.sees(",") else "unexpected", token.at, text=_shown(token)
        )


def _shown(token: Token) -> str:
    return (
        "_" if token.kind == "subscripts" else token.text.translate(str.maketrans("⟨⟩⟪⟫", "||‖‖"))
    )
