"""The many ways to type one thing, and the one that the reader works with."""

import unicodedata

from logitlab.formulas.errors import FormulaError


def _table(text: str) -> dict[str, str]:
    """From groups such as "≤ le leq", each spelling to the first of its group."""
    groups = [group.split() for group in text.replace("\n", "  ").split("  ")]
    return {spelling: group[0] for group in groups for spelling in group[1:]}


GREEK = _table("""α alpha  β beta  γ gamma  δ delta  ε varepsilon epsilon  η eta  θ theta  κ kappa
λ lambda  μ mu  ν nu  π pi  ρ rho  σ sigma  τ tau  φ varphi phi  χ chi  ψ psi  ω omega  ξ xi
ζ zeta  Δ Delta  Λ Lambda  Φ Phi  Θ Theta  Ω Omega  ℓ ell  ∞ infty""")
# Without a backslash, xi is x and i.
NAMES = {word: letter for word, letter in GREEK.items() if word not in ("xi", "nu")}
NAMES |= _table("∞ inf infinity  λ lam lambda_")

FUNCTIONS = _table("""ln ln log Ln Log LN  exp exp Exp  sqrt sqrt Sqrt  abs abs fabs Abs
sigmoid sigmoid Sigmoid expit logistic sig  logit logit  sign sign sgn  softplus softplus
log1p log1p  expm1 expm1  logaddexp logaddexp  logsumexp logsumexp  softmax softmax
sinh sinh  cosh cosh  tanh tanh  sech sech  sin sin  cos cos  tan tan  square square
pow pow power  factorial factorial  binom binom binomial comb choose  norm norm  diag diag
inv inv inverse  solve solve  transpose transpose  dot dot matmul  outer outer  eye eye identity
pinv pinv  multiply multiply  len len  array array  where where  diff diff derivative Derivative""")
OPERATORS = _table("""sum sum Sum SUM Sigma  prod prod product Prod Product Pi  mean mean average
max max maximum Max  min min minimum Min  lim lim  ∇ nabla grad gradient  ∂ partial del""")
KEYWORDS = _table("""for for  in in  range range  if if when  else else  otherwise otherwise  to to
axis axis  None None newaxis  hat hat  bar bar  tilde tilde""")
# These are words only when they stand alone.
LINKS = _table("; so and then therefore hence thus iff implies  let let Let  of of  over over from")
UNKNOWN_FUNCTIONS = frozenset(
    _table("""- lg lb sh ch th tg sg sq fn tr erf sec csc cot coth csch det
mod gcd int var cov std asin acos atan arcsin arccos arctan relu ceil floor round eval exec""")
)

COMMANDS = _table(r"""· cdot times  * ast star  / div  ⊙ odot circ  ≤ le leq leqslant
≥ ge geq geqslant  ≠ ne neq  < lt  > gt  ≈ approx  = equiv coloneqq  ← leftarrow gets
→ to rightarrow  ⊤ top intercal
; quad qquad iff implies Rightarrow Leftrightarrow Longrightarrow Longleftrightarrow therefore
… dots cdots ldots vdots ddots  ' prime  % %  ( {  ) }  [ lbrack  ] rbrack  | vert mid  ‖ | Vert
⟨ lvert  ⟩ rvert  ⟪ lVert  ⟫ rVert  frac frac tfrac dfrac cfrac  choose binom tbinom dbinom
root sqrt  hat hat widehat  bar bar overline  tilde tilde widetilde  underbrace underbrace
bold mathbf boldsymbol bm vec  \\ \ """)
UNSEEN = frozenset(
    _table("""- left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr
    - displaystyle textstyle limits nolimits boxed , ; : ! ( ) [ ]""")
)
TEXT = frozenset(_table("- text textrm mathrm operatorname mathit mathsf mathcal mathbb textit"))
SIGNS = _table(r"""^ **  ≤ <=  ≥ >=  ≠ !=  = == ≡  ← := <--  → ->  ; => ==> <=> <==> ⇒ ⇔ ⟹ ⟺ ∴
… ... ..  -= -=  += +=  ⊙ .* ∘  / ./ ÷  ^ .^  · × ⋅ ∙ •  sum ∑ Σ  prod ∏ Π  √ √""")
SIGNS |= {sign: sign for sign in "+-*/^=<>()[]{},;:!|'%@&·⊙≤≥≠≈←→⊤∂∇‖…."}
LOOK_ALIKES = _table("""- − – — ‐ ‑ ー  ' ′ ’ ‘ ´  '' ″ ”  * ∗  / ∕ ⁄  [ 【 〔  ] 】 〕
. 。  | ∣  ‖ ∥  ≤ ⩽ ≦  ≥ ⩾ ≧  … ⋯  ^ ˆ  Δ ∆  ℓ ℓ  < 《  > 》  ← ⟵""")
ACCENTS = {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "\u0303": "tilde"}
LONGEST = 1000


def _plain(character: str) -> tuple[str, str]:
    """A character in plain signs, and whether it was raised (^), lowered (_) or neither."""
    if character.isascii() or character in LOOK_ALIKES or character == "…":
        return LOOK_ALIKES.get(character, character), ""
    if unicodedata.category(character) == "Cf":
        return "", ""
    form = unicodedata.decomposition(character).partition(" ")[0]
    text = "".join(LOOK_ALIKES.get(c, c) for c in unicodedata.normalize("NFKD", character))
    if form == "<fraction>":
        return r"\frac{" + text.replace("/", "}{") + "}", ""
    if form == "<font>" and "BOLD" in unicodedata.name(character) and text.isalpha():
        return rf"\mathbf{{{text}}}", ""
    if not form.startswith("<") and text[1:] not in ACCENTS:
        return character, ""
    return text, {"<super>": "^", "<sub>": "_"}.get(form, "")


def normalised(typed: str) -> tuple[str, list[int]]:
    """The text without full-width or raised characters, and where each character came from."""
    if len(typed) > LONGEST:
        raise FormulaError("too-long", LONGEST, limit=LONGEST)
    text, origins, level = "", [], ""
    for place, character in enumerate(typed + " "):
        plain, now = _plain(character)
        if now != level:
            plain = "}" * bool(level) + (now + "{") * bool(now) + plain
        text, level = text + plain, now
        origins += [place] * len(plain)
    return text, [*origins, len(typed)]
