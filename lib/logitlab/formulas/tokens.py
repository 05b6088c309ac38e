"""Cuts a line into numbers, names, functions and signs."""

import re
from typing import TYPE_CHECKING, NamedTuple

from logitlab.formulas import spelling
from logitlab.formulas.errors import FormulaError
from logitlab.formulas.tree import bold

if TYPE_CHECKING:
    from logitlab.formulas.meanings import Meanings

NUMBER = re.compile(
    r"(?:[0-9]+(?:(?:\{,\}|\\,)[0-9]{3})*(?:\.[0-9]+|\.(?=\s*[-+*/)]))?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
)
LETTERS = re.compile(r"[A-Za-z]+(?:(?<=log)1p|(?<=expm)1|(?<=lambda)_(?!\w))?")
COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
MODULE = re.compile(r"(?:(?:np|numpy|math|scipy|special|sp|sympy|torch|jnp|linalg)\.)+(?=[A-Za-z])")
METHOD = re.compile(r"\.(T|transpose\(\)|shape\[[01]\]|size\b|(?:dot|sum|mean|prod)(?=\())")
SIGN = re.compile("|".join(map(re.escape, sorted(spelling.SIGNS, key=len, reverse=True))))
NUMPY = re.compile(r"@|\b(np|numpy)\.|\.(dot|sum|mean)\(|\.T|axis|\[:")
MARK = re.compile(
    r"\^(?:\{(\*|\\star|\(t(?: ?[+-] ?1)?\)|\\text\{[a-z]+\}|new|old)\}|(\*|\\star|\(t\+1\)))"
)
PROBABILITY = re.compile(r"(?:\\?Pr|P)\s*(?:\\left)?\(((?:[^()]|\([^()]*\))*)\)")
UNSEEN = re.compile(
    r"[\s~$`]+|#.*|\\[ \n]|\\(?:left|right)\.|\\(?:text)?color\{\w*\}|\\mathbb\{1\}\s*(?=\[)"
    r"|\\(?:begin|end)\{(?:aligned|align|equation|split)\*?\}|\\tag\{\w*\}"
    r"|\\text\{\s*for (?:all|every|each|any)\s*\}\s*(?:\\mathbf\{\w\}|\w)"
)
WORDS = {
    word: (kind, text)
    for kind, words in [
        ("name", spelling.NAMES),
        ("function", spelling.FUNCTIONS),
        ("sign", spelling.OPERATORS | spelling.KEYWORDS),
    ]
    for word, text in words.items()
}
INDEX_LETTERS = "ijklm"


class Token(NamedTuple):
    """`kind` is number, name, function, subscripts, sign or end."""

    kind: str
    text: str
    at: int
    spaced: bool = False
    latex: bool = False


def _bare(text: str) -> str:
    text = re.sub(r"\\(text|mathrm|mathbf|left|right)|\\[ ,;]|[\s{}]", "", text)
    return COMMAND.sub(lambda found: spelling.GREEK.get(found[1], found[1]), text)


class Scanner:
    def __init__(self, typed: str, meanings: "Meanings") -> None:
        self.text, self.origins = spelling.normalised(typed)
        self.meanings, self.place, self.spaced, self.grids = meanings, 0, False, 0
        self.is_numpy = bool(NUMPY.search(self.text))
        self.tokens: list[Token] = []
        while self.place < len(self.text):
            self.step()
        while self.tokens and self.tokens[-1][:2] in [("sign", s) for s in (".", ",", ";", "\\\\")]:
            self.tokens.pop()
        self.tokens.append(Token("end", "", len(typed.rstrip())))

    def error(self, name: str, **slots: object) -> FormulaError:
        return FormulaError(name, self.origins[self.place], **slots)

    def emit(self, kind: str, text: str, length: int, latex: bool = False) -> None:
        self.tokens.append(Token(kind, text, self.origins[self.place], self.spaced, latex))
        self.place, self.spaced = self.place + length, False

    def match(self, pattern: re.Pattern[str] | str, ahead: int = 0) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.place + ahead)

    def last_name(self) -> str:
        return self.tokens[-1].text if self.tokens and self.tokens[-1].kind == "name" else ""

    def rename(self, name: str, length: int) -> None:
        self.tokens[-1] = self.tokens[-1]._replace(text=name)
        self.place += length

    def group(self, start: int) -> str:
        """The bracket that opens at `start`, with all that it holds."""
        opening, depth = self.text[start], 0
        for end in range(start, len(self.text)):
            depth += {opening: 1, {"{": "}", "(": ")"}[opening]: -1}.get(self.text[end], 0)
            if not depth:
                return self.text[start : end + 1]
        raise FormulaError("unclosed", self.origins[start], text=opening)

    def step(self) -> None:
        character, name = self.text[self.place], self.last_name()
        if found := self.match(UNSEEN) or (not self.grids and self.match(r"&&.*?(?=\\\\|$)|&")):
            self.place, self.spaced = found.end(), True
        elif found := self.match(NUMBER):
            self.number(found[0])
        elif (found := self.match(PROBABILITY)) and self.is_event(found[1]):
            self.emit("name", self.event(found[1]), len(found[0]))
        elif character == "\\":
            self.command()
        elif character == "_":
            self.subscript()
        elif found := self.match(MODULE):
            self.place = found.end()
            word = self.match(LETTERS)
            if not word or word[0] not in (*WORDS, "e"):
                raise self.error("function", text=word[0] if word else "")
            self.emit(*WORDS.get(word[0], ("name", "e")), len(word[0]))
            self.base_of_log()
        elif found := self.match(LETTERS):
            self.letters(found[0])
        elif character in spelling.GREEK.values():
            self.emit("name", character, 1)
            self.joined_subscripts()
        elif character in spelling.ACCENTS and name:
            self.rename(rf"\{spelling.ACCENTS[character]}{{{name}}}", 1)
        elif name and (found := self.match(MARK)):
            self.rename(f"{name}^{_bare(found[1] or found[2]).replace('star', '*')}", len(found[0]))
        elif found := self.match(METHOD):
            self.emit("sign", found[0], len(found[0]))
        elif self.match("<-") and self.meanings.has_updates:
            self.emit("sign", "←", 2)
        elif found := self.match(SIGN):
            self.emit("sign", spelling.SIGNS[found[0]], len(found[0]))
        else:
            raise self.error("character", text=character)

    def number(self, digits: str) -> None:
        if len(digits.lower().partition("e")[2].lstrip("+-0")) > 4:
            raise self.error("too-extreme")
        self.emit("number", re.sub(r"\{,\}|\\,|\.$", "", digits.lower()), len(digits))

    def event(self, inside: str) -> str:
        return "P(" + re.sub(r"[^\w=|,+-]|_", "", _bare(inside).replace("mid", "|")) + ")"

    def is_event(self, inside: str) -> bool:
        marked = re.search(r"=|\\mid|\\text\{|^[^|]*\|[^|]*$", inside)
        return bool(marked) or self.event(inside) in self.meanings.names

    def command(self) -> None:
        found = self.match(COMMAND)
        assert found, "the text ends with a space"
        word, length = found[1], len(found[0])
        if word in spelling.UNSEEN:
            self.place += length
        elif word in ("begin", "end") and (grid := self.match(r"\{([bp]matrix|cases)\}", length)):
            self.grids += 1 if word == "begin" else -1
            self.emit("sign", f"{word} {grid[1].lstrip('bp')}", length + len(grid[0]))
        elif word in spelling.TEXT and (text := self.match(r"\s*(?:\{([^{}]*)\}|(\w))", length)):
            self.upright((text[1] or text[2] or "").strip(" ,.:"), length + len(text[0]))
        elif spelling.COMMANDS.get(word) == "bold":
            letter = self.match(r"\s*(?:\{\s*(\\[A-Za-z]+|\w)\s*\}|(\\[A-Za-z]+|\w))", length)
            if not letter or len(_bare(letter[0])) != 1:
                raise self.error("command", text=found[0])
            self.emit("name", bold(_bare(letter[0])), length + len(letter[0]))
        elif word in spelling.COMMANDS:
            self.emit("sign", spelling.COMMANDS[word], length, latex=True)
            if gap := word == "\\" and self.match(r"\[\d\w*\]"):
                self.place = gap.end()
            if self.tokens[-1].text == "frac":  # In \frac12, each digit is a number.
                for _ in range(2):
                    if digit := self.match(r"\s*([0-9])"):
                        self.emit("number", digit[1], len(digit[0]))
        elif word in spelling.GREEK:
            self.emit("name", spelling.GREEK[word], length)
        elif word in WORDS and word not in spelling.KEYWORDS:
            self.emit(*WORDS[word], length, latex=True)
        else:
            raise self.error("command", text=found[0].strip())

    def upright(self, text: str, length: int) -> None:
        if text in ("where", "with") or text in spelling.LINKS:
            self.emit("sign", spelling.LINKS.get(text, ";"), length)
        elif text in WORDS and text not in self.meanings.names:
            self.emit(*WORDS[text], length)
        elif text in spelling.UNKNOWN_FUNCTIONS or not re.fullmatch(r"[A-Za-z][A-Za-z -]*", text):
            raise self.error("word", text=text)
        elif len(text) > 1 and text not in self.meanings.names and self.calls(length):
            raise self.error("function", text=text)
        else:
            self.emit("name", text, length)

    def calls(self, length: int) -> bool:
        return not self.meanings.is_naming and bool(self.match(r"\s*(\\left)?\(", length))

    def letters(self, run: str) -> None:
        """A run such as ylnp is known words and single letters. An unknown word is refused."""
        known = self.meanings
        if run in known.names or (known.is_naming and run not in spelling.NAMES and run[1:]):
            self.emit("name", run, len(run))
            return self.joined_subscripts()
        if run in spelling.LINKS:
            return self.emit("sign", spelling.LINKS[run], len(run))
        if run in spelling.UNKNOWN_FUNCTIONS:
            raise self.error("function", text=run)
        pieces = self.pieces(run)
        single = [piece for piece in pieces if len(piece) == 1 and piece != "d"]
        words = [WORDS[piece][0] for piece in pieces if piece in WORDS]
        is_call = len(pieces) > 1 and len(pieces[-1]) == 1 and self.calls(len(run))
        if is_call and (len(single) > 2 or (len(single) == 2 and not self.are_letters(single))):
            if not (known.is_closed and self.are_letters(single[:1]) and single[-1] in "ijkl"):
                raise self.error("function", text=run)
        elif len(single) > 4 or (words and len(single) > 2):
            raise self.error("function" if self.calls(len(run)) else "word", text=run)
        elif words and pieces[1:] and self.calls(len(run)) and not self.are_letters(single):
            raise self.error("function", text=run)
        if is_call and "function" in words[-1:] and pieces[-2] in WORDS and not known.is_closed:
            raise self.error("function", text=run)
        end = self.place + len(run)
        while self.place < end:
            piece = self.pieces(self.text[self.place : end])[0]
            if piece in ("hat", "bar", "tilde") and self.last_name() and piece != run:
                self.rename(rf"\{piece}{{{self.last_name()}}}", len(piece))
            else:
                kind = ("name", piece) if piece in known.names else WORDS.get(piece)
                self.emit(*kind or ("name", piece), len(piece))
            self.base_of_log()
            self.joined_subscripts()

    def are_letters(self, letters: list[str]) -> bool:
        """Whether each is known to be a symbol, or stands elsewhere in the line on its own."""
        alone = set(re.findall(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])", self.text))
        return all(letter in alone | self.meanings.letters | {"e"} for letter in letters)

    def pieces(self, run: str) -> list[str]:
        pieces: list[str] = []
        while run:
            starts = (run[:size] for size in range(min(len(run), 12), 1, -1))
            word = next((s for s in starts if self.is_word(s, s == run and not pieces)), run[0])
            pieces.append(word)
            run = run[len(word) :]
        return pieces

    def is_word(self, text: str, is_whole: bool) -> bool:
        if text == "pi" and self.meanings.is_closed and self.meanings.resolves("p", 1):
            return False
        if text in spelling.KEYWORDS and text not in ("hat", "bar", "tilde"):
            return is_whole
        return text in WORDS or text in self.meanings.names

    def base_of_log(self) -> None:
        if self.text.endswith("log", 0, self.place) and (base := self.match(r"(2|10)(?=\()")):
            self.emit("sign", "_", 0)
            self.emit("number", base[0], len(base[0]))

    def joined_subscripts(self) -> None:
        """w0 is w₀. So is xij, where the meanings have such a symbol."""
        name, known = self.last_name(), self.meanings
        if not name or name == "d":
            return
        run = self.match(rf"[{INDEX_LETTERS}][{INDEX_LETTERS}0-9]?") if known.is_closed else None
        if run and not self.match("ln|log"):
            for text in (run[0], run[0][0]):
                if text[0] not in known.names - known.indices and known.resolves(name, len(text)):
                    return self.emit("subscripts", text, len(text))
        if digits := self.match(r"[0-9]+(?![0-9]*\.[0-9])"):
            self.emit("subscripts", digits[0], len(digits[0]))

    def subscript(self) -> None:
        name, known = self.last_name(), self.meanings
        is_operator = bool(self.tokens) and (
            self.tokens[-1].kind == "function"
            or self.tokens[-1].text in spelling.OPERATORS.values()
        )
        found = self.match(r"_\s*(?:([{(])|\\(?:text|mathrm)\{\w*\}|\\[A-Za-z]+|[^\W_]+)")
        if not found:
            raise self.error("subscript")
        raw = self.group(found.start(1)) if found[1] else found[0][1:].lstrip()
        length = found.end() - self.place + (len(raw) - 1 if found[1] else 0)
        if is_operator:
            self.emit("sign", "_", 1)
            if letter := self.match("[A-Za-z]"):
                self.emit("name", letter[0], 1)
            return None
        text = _bare(raw[1:-1] if found[1] else raw)
        label = spelling.NAMES.get(text, text)
        if name and text in ("hat", "bar", "tilde"):
            return self.rename(rf"\{text}{{{name}}}", length)
        is_word = bool(re.fullmatch(r"[a-z]{3,}", text)) and not set(text) <= set(INDEX_LETTERS)
        is_label = bool(re.search(r"\\text|\\mathrm|^\W*[A-Z]{2}|^\W*t ?[+-]", raw))
        is_label |= not label.isascii()
        if not found[1]:
            is_word &= text[0] not in INDEX_LETTERS or not known.is_closed
            is_label &= raw[0] == "\\" or label.isascii() or not label[1:]
        if name and (f"{name}_{label}" in known.names or is_label or is_word):
            if not re.fullmatch(r"[\w+,-]+", label):
                raise self.error("subscript")
            return self.rename(f"{name}_{label}", length)
        if found[1]:
            if re.fullmatch(r"[A-Za-z0-9]+|[A-Za-z0-9](,[A-Za-z0-9])+", text):
                return self.emit("subscripts", text.replace(",", ""), length)
            return self.emit("sign", "_", 1)
        # In w_jx_ij and y_ilnp_i, the subscript ends where the next factor starts.
        run = re.match(rf"[A-Za-z0-9](?:(?!ln|log)[{INDEX_LETTERS}0-9]|(?<=[i0-9])[dn]$)*", raw)
        if not run:
            raise self.error("subscript")
        text = run[0]
        if text[1:] and text == raw and self.match("_", length) and text[-1].isalpha():
            text = text[:-1]
        if name and text[1:] and text[-1].isalpha() and known.is_closed:
            text = text if known.resolves(name, len(text)) else text[0]
        self.emit("subscripts", text, length - len(raw) + len(text))
