"""Tables of pairs, each with its verdict."""

import pytest

from logitlab.formulas import FormulaError, same
from logitlab.formulas.latex import latex
from logitlab.formulas.meanings import Meanings
from logitlab.formulas.parse import parse


def pairs(text):
    return [tuple(line.split("  ~  ")) for line in text.strip().splitlines()]


SAME = pairs(r"""
1/(1+e^-z)  ~  exp(z)/(1+exp(z))
1/(1 + np.exp(-z))  ~  \frac{1}{1 + e^{-z}}
σ(z)  ~  1／（1＋ｅ＾（－ｚ））
sigmoid(z)  ~  (1 + e⁻ᶻ)⁻¹
\sigma\left(z\right)  ~  ½(1 + tanh(z/2))
σ'(z)  ~  σ(z)(1-σ(z))
σ′′(z)  ~  d^2/dz^2 sigma(z)
\sigma^{\prime}(z)  ~  dσ/dz
σ^2(z)  ~  σ(z)²
p(1-p)  ~  p - p**2
np(1-p)  ~  n*p - n*p^2
ab(c+d)  ~  abc + abd
ylnp  ~  y*math.log(p)
ylog(p)  ~  log(p^y)
ln p  ~  $\ln{p}$
\ln(1-p)^k  ~  k ln(1-p)
\log{\left(1 + p \right)}^{2}  ~  ln(1+p) ln(1+p)
log(p)**2  ~  ln p ln p
\ln^2 p  ~  (ln p)^2
exp(z)^2  ~  e^(2z)
log10(x)  ~  \log_{10} x
log(x, 2)  ~  log_2(x)
log2(8)  ~  3
np.log1p(np.exp(z))  ~  np.logaddexp(0, z)
max(z,0) + ln(1+e^-|z|)  ~  softplus(z)
x_ij  ~  x[i, j]
xᵢⱼ  ~  x_{i,j}
w_jx_ij  ~  x[i][j] * w[j]
w0 + w1x  ~  w₀ + w_1 x
x^2_i  ~  x_i^2
p̂  ~  \hat p
xbar  ~  \overline{x}
\frac12 x  ~  0.5x
1/2 x  ~  x/2
1/2*x  ~  x/2
a/b*c  ~  ac/b
½x  ~  x/2
x^2y  ~  y x x
p^2(1-p)  ~  p^2 - p^3
p^kq^n  ~  q^n p^k
e^xe^y  ~  e^(x+y)
e^z (1-p)  ~  e^z - p e^z
σ(1-σ)  ~  σ'(z)
σ - σ^2  ~  σ(z)σ(-z)
σ(1-σ)(1-2σ)  ~  σ''(z)
(x - μ)/σ  ~  x/σ - μ/σ
\ln 2x  ~  ln 2 + ln x
ln 2 x  ~  x ln(2)
ln a+ln b+ln c+ln f+ln g+ln h+ln k+ln m+ln n+ln q  ~  ln(a b c f g h k m n q)
2^3^2  ~  512
-x^2  ~  -(x*x)
2e-3  ~  0.002
2e-z  ~  2*e - z
70%  ~  7/10
10{,}000  ~  10^4
= x + x  ~  2x
a − b × c ÷ d  ~  a - b*c/d
√(x²)  ~  |x|
||x| - 1|  ~  abs(abs(x)-1)
|x||y|  ~  \lvert xy \rvert
\sqrt[3]{x^3}  ~  x
0.1 + 0.2  ~  0.3
(x + 1e30) - 1e30  ~  x
(x + 1e-200) - x  ~  10^-200
p^70 (1-p)^30  ~  exp(70 ln p + 30 ln(1-p))
(x-1)^10  ~  (x^2 - 2x + 1)^5
ln(e^x) - x  ~  0
sqrt(ln(e^x) - x)  ~  0
log(x-50) + log(2)  ~  log(2x - 100)
log(x-1e6) + log(y + x)  ~  log((x-1e6)(x+y))
log(x-50) + log(50.001-x)  ~  log((x-50)(50.001-x))
sqrt(0.0001 - (x-7)^2)^2  ~  0.0001 - (x-7)^2
ln(x-50) + ln(y-900) + ln(-z-70)  ~  ln((x-50)(y-900)(-z-70))
ln(ln(ln(x - 9)))  ~  ln(ln(ln(x - 9))) + 0
ln(x^2)  ~  2 ln x
x/x  ~  1
(-1)^(2n)  ~  (-1)^(4n) * (-1)^n * (-1)^n
sin(x)^2 + cos(x)^2  ~  1
sin(pi)  ~  0
d/dx x^3  ~  3x^2
(d/dx)(x^3)  ~  diff(x^3, x)
d(x^3)/dx  ~  (x^3)'
\frac{\mathrm{d}}{\mathrm{d}x} x^x  ~  x^x (ln x + 1)
∂²/∂x∂y (x^2 y^3)  ~  6xy^2
\frac{d^2}{dz^2} \ln(1+e^z)  ~  σ(z)σ(-z)
d/dx(x^2) * x  ~  2x^2
\lim_{h \to 0} \frac{e^{x+h} - e^x}{h}  ~  e^x
\sum_{i=1}^n i  ~  n(n+1)/2
ln prod_i p_i  ~  Σᵢ ln pᵢ
sum(x_i^2)  ~  sum(x[i]**2 for i in range(1, n+1))
sum(x_i)^2  ~  (\sum_i x_i)^2
sum_(i=1)^n x_i/n  ~  mean(x_i)
sum(x_i, i, 1, n)  ~  x_1 + x_2*0 + sum(i=2..n, x_i)
\binom{n}{k}  ~  n!/(k!(n-k)!)
X.T @ (p - y)  ~  X^T (p-y)
x if x > 0 else -x  ~  \begin{cases} -x & \text{if } x < 0 \\ x & \text{otherwise} \end{cases}
""")
DIFFERENT = pairs(r"""
exp(-z)  ~  e*x*p*(-z)
1/(1+e^-z)  ~  1/(1+e^z)
1/1+e^-z  ~  σ(z)
ln(a+b)  ~  ln a + ln b
x  ~  x + 1e-12
x  ~  x + 10^-100
x  ~  x(1 + 1e-300)
1  ~  exp(1e-90)
1  ~  (1 + 1e-19)(1 - 1e-19)
1/3  ~  0.333333333333333333333333333333333333333333333333333333333333333333333333333333333333
ln 2  ~  0.6931471805599453
p^70 (1-p)^30  ~  p^70 (1-p)^31
p^700 (1-p)^300  ~  0
e^(-1000 - x^2)  ~  0
σ(z)  ~  σ(z) + e^(-100 - z^2)
sqrt(x^2)  ~  x
sqrt((x-100)^2)  ~  100 - x
|x + 5000|  ~  x + 5000
max(x, -1e9)  ~  x
|xy|  ~  xy
max(0, 0.0001 - (x-7)^2)  ~  0
|e^x - 1000000|  ~  1000000 - e^x
log(x-50)  ~  log(x-50.000001)
log(x-50) + log(51-x)  ~  log(x-50)
(-1)^n  ~  1
d^2/dz^2 σ(z)  ~  σ(z)(1-σ(z))(1-2σ(z)) + 1e-15
x_ij  ~  x_ji
x_1  ~  x
e^-2z  ~  z
1/2*x  ~  1/(2x)
a/b*c  ~  a/(bc)
x^2y  ~  x^(2y)
log(1+p)**2  ~  log((1+p)**2)
sum_i x_i + 1  ~  sum_i (x_i + 1)
X  ~  x
(1+r)^T  ~  1 + r
\sum_{i=1}^n x_i y_i  ~  \sum_i x_i \sum_i y_i
\sum_{i=1}^n 1  ~  4
""")
# A text, where its doubt lies, and its two readings.
DOUBTFUL = [
    ("e^-2z", 4, "exp(-2*z)", "z*exp(-2)"),
    ("e^-xyz", 4, "exp(-x*y*z)", "y*z*exp(-x)"),
    ("e^-y(w+b)", 4, "exp(-y(w+b))", "(w+b)/e^y"),
    ("2^2n", 3, "4^n", "4n"),
    ("x^ab", 3, "x^(ab)", "b x^a"),
    ("1/2x", 3, "1/(2x)", "x/2"),
    ("1/p(1-p)", 3, "1/(p - p^2)", "(1-p)/p"),
    ("ln xy", 4, "ln(xy)", "y ln x"),
    ("√2x", 2, "√(2x)", "x √2"),
    ("ln(1-p)^k", 7, "k ln(1-p)", "(ln(1-p))^k"),
    ("d/dx(x^2) x", 10, "3x^2", "2x^2"),
    ("x/2y + e^2x", 3, "x/(2y) + exp(2x)", "xy/2 + x exp(2)"),
]
REFUSED = [
    ("", "empty", 0),
    ("1/(1+e^-z", "unclosed", 2),
    ("（1＋x", "unclosed", 0),
    ("x²)", "unopened", 2),
    ("x +", "unfinished", 3),
    ("x + * y", "unexpected", 4),
    ("2 3", "two-numbers", 2),
    ("0,5", "comma", 1),
    ("1.2.3", "two-numbers", 3),
    ("x // 2", "unexpected", 3),
    ("1 + foo(x)", "function", 4),
    ("erf(x)", "function", 0),
    ("lg(x)", "function", 0),
    ("arctan(x)", "function", 0),
    ("sigmod(x)", "function", 0),
    ("expp(x)", "function", 0),
    ("asinh(x)", "function", 0),
    ("np.clip(x, 0, 1)", "function", 3),
    (r"\operatorname{foo}(x)", "function", 0),
    (r"\int x dx", "command", 0),
    ("σ(1-σ)", "needs-brackets", 4),
    ("x ? y", "character", 2),
    ("x = 2", "one-expression", 4),
    ("f'(x)", "prime", 1),
    ("__import__('os')", "subscript", 0),
    ("x+" * 600 + "x", "too-long", 1000),
    ("(" * 200 + "x" + ")" * 200, "too-deep", 40),
    ("-" * 500 + "x", "too-deep", 81),
    ("9^9^9^9", "too-extreme", None),
    ("x^1000000", "too-extreme", None),
    ("1e999999999", "too-extreme", 0),
    ("100000!", "too-extreme", None),
    ("sum_{i=1}^{999} sum_{j=1}^{999} i j", "too-much-work", ...),
    ("d/dx " * 15 + "e^x", "too-much-work", ...),
    ("ln(-1 - x^2)", "nowhere", None),
    ("1/(x - x)", "nowhere", None),
    ("1/(ln(e^x) - x)", "nowhere", None),
]


@pytest.mark.parametrize(("first", "second"), SAME)
def test_these_are_the_same(first, second):
    assert same(first, second)


@pytest.mark.parametrize(("first", "second"), DIFFERENT)
def test_these_differ(first, second):
    assert not same(first, second)
    assert not same(second, first)


@pytest.mark.parametrize(("text", "name", "position"), REFUSED, ids=lambda value: str(value)[:20])
def test_what_cannot_be_read_is_refused_with_its_place(text, name, position):
    with pytest.raises(FormulaError) as refusal:
        same(text, "x")
    assert refusal.value.name == name
    assert position in (refusal.value.position, ...)


def test_formulas_with_no_common_domain_are_neither_same_nor_different():
    with pytest.raises(ValueError, match="no place"):
        same("ln(x)", "ln(-x)")


@pytest.mark.parametrize(("text", "position", "one", "other"), DOUBTFUL)
def test_an_answer_that_depends_on_the_reading_is_not_given(text, position, one, other):
    for pair in [(text, one), (other, text)]:
        with pytest.raises(FormulaError, match="Add brackets") as refusal:
            same(*pair)
        assert (refusal.value.name, refusal.value.position) == ("two-readings", position)


def test_an_answer_that_holds_on_either_reading_is_given():
    assert same("e^2z + 1", "1 + e^2z")


def test_a_sum_whose_letter_runs_on_needs_brackets():
    with pytest.raises(FormulaError, match="Add brackets"):
        same("sum_i p_i - y_i", "sum_i (p_i - y_i)")


def test_meanings_can_be_given():
    assert same("dp/dz", "p(1-p)", {"p": "σ(z)"})
    assert not same("dp/dz", "p(1-p)")


@pytest.mark.parametrize("text", [second for _, second in SAME + DIFFERENT])
def test_what_is_typeset_reads_back_as_the_same_formula(text):
    assert same(latex(parse(text, Meanings(seen="abn")).expression()), text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("1/2x", r"\frac{1}{2}\,x"),
        ("e^-yz", r"e^{-y}\,z"),
        ("ln p/q", r"\frac{\ln(p)}{q}"),
        ("log(p)**2", r"(\ln(p))^{2}"),
        ("p(-z)", r"p \cdot(-z)"),
        ("sum_i a_i * b", r"\left(\sum_{i} a_{i}\right)\,b"),
    ],
)
def test_the_typeset_line_shows_how_far_each_operator_reaches(text, shown):
    assert latex(parse(text, Meanings()).expression()) == shown
