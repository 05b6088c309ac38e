"""The ways in which people write a number, a missing value, a date, and yes or no."""

import re
from collections.abc import Sequence, Set
from typing import Literal

DecimalMark = Literal[".", ","]

MISSING = frozenset(
    {"", "?", ".", "..", "na", "n/a", "n.a.", "k.a.", "k. a.", "<na>", "nan", "null", "\\n"}
    # Spreadsheets save their errors in the user's language.
    | {"#n/a", "#null!", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#error!"}
    | {"#nv", "#wert!", "#zahl!", "#bezug!", "#valeur!", "#nombre!", "#nom?", "#nul!"}
    | {"#n/d", "#¡div/0!", "#¡valor!", "#¡num!", "#¡ref!", "#¿nombre?", "#¡nulo!"}
    | {"#valor!", "#núm!", "#nome?", "#nulo!"}
)
# Among other words, each of these could be a category: "none" is a kind of insurance.
MISSING_OR_CATEGORY = frozenset(
    {"-", "--", "–", "—", "none", "nil", "missing", "unknown", "缺失", "未知"}
)
ANY_MISSING = MISSING | MISSING_OR_CATEGORY
MISSING_OR_ZERO = frozenset({"-", "--", "–", "—", "none", "nil"})

# These usually mean missing, but NA is also North America, and null a genotype.
MISSING_OR_NAME = frozenset({"na", "nan", "null"})

# The words for yes, and the words for no that go with them.
ANSWERS = [
    ({"1"}, {"0"}),
    ({"yes", "y"}, {"no", "n"}),
    ({"true", "t"}, {"false", "f"}),
    ({"+"}, {"-", "−", "–"}),
    ({"ja", "j"}, {"nein", "nee", "n"}),
    ({"wahr"}, {"falsch"}),
    ({"oui"}, {"non"}),
    ({"vrai"}, {"faux"}),
    ({"sí", "si"}, {"no"}),
    ({"sim"}, {"não"}),
    ({"verdadero"}, {"falso"}),
    ({"是"}, {"否", "不是"}),
    ({"有"}, {"无", "無", "没有", "沒有"}),
    ({"真"}, {"假"}),
    ({"对", "對"}, {"错", "錯"}),
]
YES = frozenset(word for yes, _ in ANSWERS for word in yes)
NO = frozenset(word for _, no in ANSWERS for word in no)
PLAIN_ANSWERS = frozenset({"1", "0", "yes", "no", "true", "false"})

_MONTH = (
    r"(?:jan(?:uary?|vier|v)?|feb(?:ruary?)?|mar(?:ch|s)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember|tembre)?|oct(?:ober|obre)?|nov(?:ember|embre)?|dec(?:ember)?"
    r"|märz?|mrz|mai|juni|juli|okt(?:ober)?|dez(?:ember)?"
    r"|fév(?:r|rier)?|avr(?:il)?|juin|juil(?:l|let)?|août?|déc(?:embre)?)\.?"
)
DATE = re.compile(
    r"(?:(?:(?:mon|tue|wed|thu|fri|sat|sun|lun|mar|mer|jeu|ven|sam|dim)(?:[a-z]{0,3}(?:day|di|che))?"
    r"|[a-z]{3,7}tag|mittwoch)\.?,? )?(?:"
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}|(?:19|20)\d\d[-/][01]\d|\d{1,4}[年月]\d{1,2}[月日]\S*"
    rf"|\d\d?[-/ ]{_MONTH}(?:[-/ ,]+\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}},?|\d\d?:\d\d(?::\d\d)?"
    r")(?:[ t].*)?",
    re.IGNORECASE,
)

UNIT = re.compile(
    r"[%$€£¥₹₩元]|(?:US|AU?|CA?|HK|MX|NT|NZ|R|S)\$|(?:CN|JP)¥|EUR|USD|GBP|CHF|CNY|RMB"
)
_SPACERS = " '’\u00a0\u202f\u2009"


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    # The groups of two are India's: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}]\d\d(?=[{thousands}]))*(?:[{thousands}]\d{{3}})+"
    return re.compile(
        rf"[-+]?(?:(?:\d++|{grouped})(?:[{decimal}]\d*+)?|[{decimal}]\d++)(?:[eE][-+]?\d++)?"
    )


NUMBER: dict[DecimalMark, re.Pattern[str]] = {
    ".": _number_pattern(".", "," + _SPACERS),
    ",": _number_pattern(",", "." + _SPACERS),
}
_TO_PYTHON = {
    ".": str.maketrans("", "", "," + _SPACERS),
    ",": str.maketrans(",", ".", "." + _SPACERS),
}
_PLAIN_SIGNS = str.maketrans("−–－．，％￥", "---.,%¥")


def undecorated(cell: str) -> str:
    """The cell without its currency or per cent sign, and with an accountant's (5) or 5- as -5."""
    bare = UNIT.sub("", cell.translate(_PLAIN_SIGNS)).strip().removeprefix("'")
    if bare == "-" and unit_of(cell):  # Excel's accounting format writes zero as "$ -"
        return "0"
    if bare.endswith("-"):
        return f"-{bare[:-1].strip()}"
    return f"-{bare[1:-1].strip()}" if bare[:1] == "(" and bare[-1:] == ")" else bare


def unit_of(cell: str) -> str:
    return "".join(UNIT.findall(cell.translate(_PLAIN_SIGNS)))


def is_number(cell: str) -> bool:
    bare = undecorated(cell)
    return bool(NUMBER["."].fullmatch(bare) or NUMBER[","].fullmatch(bare))


def marks_that_fit(cells: Sequence[str]) -> list[DecimalMark]:
    """The decimal marks with which every one of these cells is a number."""
    return [mark for mark, pattern in NUMBER.items() if all(map(pattern.fullmatch, cells))]


def in_python_form(cell: str, mark: DecimalMark) -> str:
    """An undecorated number that `mark` fits, as `float` takes it."""
    return cell.translate(_TO_PYTHON[mark])


def value_of(cell: str) -> float | None:
    """The number that a lone piece of text spells, with a decimal point if that fits."""
    bare = undecorated(cell)
    marks = marks_that_fit([bare])
    return float(in_python_form(bare, marks[0])) if marks else None


def are_yes_and_no(words: Set[str]) -> bool:
    """Whether these lower-case words are two answers, however many spellings they have.

    F means no beside T. Beside N and Y it is a third answer, such as "former".
    """
    if not words <= YES | NO or YES.isdisjoint(words) or NO.isdisjoint(words):
        return False
    paired = {word for yes, no in ANSWERS if yes & words and no & words for word in yes | no}
    letters = {word for word in words if len(word) == 1 and word.isascii() and word.isalpha()}
    one_pair_of_letters = any(letters <= yes | no for yes, no in ANSWERS)
    # Beside + and -, or Y and N, a lone 0 is more likely a third answer.
    plain = PLAIN_ANSWERS if any(len(word) > 1 for word in words) else frozenset()
    return len(words) == 2 or (words <= paired | plain and one_pair_of_letters)
