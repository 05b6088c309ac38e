"""The checker accepts right derivations of the hard kinds, and refuses wrong ones."""

import pytest

from logitlab.formulas import functions
from logitlab.formulas.meanings import POSITIVE, REAL, Index, above, entries
from logitlab.formulas.notation import SOFTMAX, STANDARD
from logitlab.formulas.parse import parse_meanings
from tests.derivations.relations import faults, is_refuted, judges_for, with_a_sign_flipped


def judges_with(own):
    return judges_for(parse_meanings(STANDARD, own))


def aligned(*rows):
    return "\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}"


BARREL = {"n": 100, "k": 70, "L(p)": "p^k (1-p)^{n-k}", r"\ell(p)": r"\ln L", r"\hat p": "k/n"}
SQUARES = {"y_i": REAL, "J": r"\frac{1}{n} \sum_i (y_i - z_i)^2"}
SOLVED = SQUARES | {r"\mathbf{w}": r"(X^\top X)^{-1} X^\top \mathbf{y}"}
GAUSSIAN = {
    "y_i": REAL,
    r"\sigma": POSITIVE,
    "L": r"\prod_i \frac{1}{\sigma\sqrt{2\pi}} \exp\left(-\frac{(y_i-z_i)^2}{2\sigma^2}\right)",
}
RAW_UNITS = {
    "s_j": POSITIVE,
    "w_0": r"v_0 - \sum_{j=1}^d v_j \bar{x}_j / s_j",
    "w_j": "v_j / s_j",
}
COSTS = {
    r"c_{\text{FP}}": POSITIVE,
    r"c_{\text{FN}}": POSITIVE,
    "p": above(r"c_{\text{FP}} / (c_{\text{FP}} + c_{\text{FN}})", up_to=1),
}

# Each of these holds, and fails when any one of its signs is flipped.
EQUATIONS = {
    "slope": (
        aligned(
            r"\sigma'(z) &= \frac{d}{dz} \left(1 + e^{-z}\right)^{-1} && \text{as a power}",
            r"&= \frac{e^{-z}}{(1 + e^{-z})^2} && \text{chain rule, $-1$ twice}",
            r"&= \sigma(z) \bigl(1 - \sigma(z)\bigr) = \sigma(z) - \sigma(z)^2.",
        ),
        {},
    ),
    "odds": (
        r"\operatorname{logit}(p) = \ln \dfrac{P(y=1 \mid x)}{P(y = 0 | x)} = w_0 + w_1 x,"
        r" \qquad \text{the odds} = e^z",
        {r"\text{the odds}": "p / (1-p)"},
    ),
    "limits": (r"\lim_{z \to -\infty} \sigma(z) = 0, \quad \lim_{p \to 0^+} \ln p = -\infty", {}),
    "difference quotient": (
        r"\lim_{h \to 0} (\sigma(z + h) - p) / h = \partial p / \partial z",
        {},
    ),
    "counted factors": (
        r"L(p) = \underbrace{p \cdot p \cdots p}_{k \text{ red}} \,"
        r" \underbrace{(1-p) \cdots (1-p)}_{n - k}",
        BARREL,
    ),
    "penalty": (
        r"\partial J_\lambda / \partial w_1 = \partial J / \partial w_1 + \lambda w_1",
        {r"J_\lambda": r"J + \tfrac{\lambda}{2} \sum_{j=1}^d w_j^2"},
    ),
    "chain rule": (
        aligned(
            r"\frac{\partial c_i}{\partial w_j} &= \frac{\partial c_i}{\partial p_i} \cdot"
            r" \frac{\partial p_i}{\partial z_i} \cdot \frac{\partial z_i}{\partial w_j}",
            r"&= \underbrace{\frac{p_i - y_i}{p_i (1-p_i)}}_{\text{cost}} \, p_i(1-p_i) \, x_{ij}",
            r"\frac{\partial J}{\partial w_j} &= \frac1n \sum_{i=1}^n (p_i - y_i) x_{ij}",
            r"\nabla J(\mathbf{w}) &= \tfrac{1}{n} X^\top (\sigma(X \mathbf w) - \mathbf{y})",
        ),
        {},
    ),
    "update": (r"\mathbf{w} \leftarrow \mathbf{w} - \alpha X^\top (\mathbf{p}-\mathbf{y}) / n", {}),
    "barrel": (
        aligned(
            r"\ell(p) &= k \ln p + (n - k) \ln(1 - p)",
            r"\ell''(p) &= -\frac{k}{p^2} - \frac{n-k}{(1-p)^2} < 0",
            r"\ell'(\hat{p}) &= 0",
            r"L(0.7) &\approx 2.95 \times 10^{-27}",
            r"\binom{100}{70} L(0.7) &\approx 8.7\%",
        ),
        BARREL,
    ),
    "least squares": (
        r"\nabla \tfrac1n \|\mathbf{y} - X\mathbf{w}\|^2"
        r" = \frac{2}{n} X^\top (\mathbf z - \mathbf y)",
        SQUARES,
    ),
    "normal equations": (
        r"\nabla J = \mathbf{0} \iff X^\top X \mathbf{w} - X^\top \mathbf{y} = \mathbf{0}",
        SOLVED,
    ),
    "Gaussian noise": (
        r"\ell = -\frac{n}{2} \ln(2\pi\sigma^2) - \frac{1}{2\sigma^2} \sum_i (y_i - z_i)^2",
        GAUSSIAN,
    ),
    "Hessian": (
        aligned(
            r"\frac{\partial^2 J}{\partial w_j \partial w_k} &= \frac1n \sum_i p_i (1-p_i)"
            r" x_{ij} x_{ik} = \left[H\right]_{jk}",
            r"\nabla^2 J &= \frac1n X^\top"
            r" \operatorname{diag}(\mathbf{p} \odot (1 - \mathbf{p})) X",
            r"\mathbf{v}^\top H \mathbf{v} &= \frac1n \sum_i p_i (1-p_i)"
            r" (\mathbf{x}_i^\top \mathbf{v})^2 \ge 0",
        ),
        {"k": Index(0, "d")},
    ),
    "classes": (
        aligned(
            r"\frac{\partial p_k}{\partial z_m} &= p_k (\delta_{km} - p_m)",
            r"1 - p_k &= \sum_{m \ne k} p_m",
            r"\ln p_k &= z_k - \max_m z_m - \ln \sum_m e^{z_m - \max_k z_k}",
            r"\nabla_W J &= \frac1n X^\top (P - Y)",
        ),
        SOFTMAX,
    ),
    "raw units": (
        r"v_0 + \sum_{j=1}^{d} v_j \frac{x_j - \bar{x}_j}{s_j} = w_0 + w_1 x_1 + \dots + w_d x_d",
        RAW_UNITS,
    ),
    "cases": (
        r"c = \begin{cases} -\ln p & \text{if } y = 1, \\ -\ln(1-p) & \text{otherwise} \end{cases}"
        r" = \max(z, 0) - yz + \ln(1 + e^{-|z|})",
        {},
    ),
    "arrays": (
        r"X = \begin{bmatrix} 1 & x_{11} & \cdots & x_{1d} \\ \vdots & \vdots & & \vdots \\"
        r" 1 & x_{n1} & \cdots & x_{nd} \end{bmatrix}, \quad"
        r" \mathbf{r} = \begin{bmatrix} y_1 - p_1 \\ \vdots \\ y_n - p_n \end{bmatrix}, \quad"
        r" \prod_i p_i = p_1 p_2 \cdots p_n",
        {r"\mathbf{r}": entries("r_i"), "r_i": "y_i - p_i"},
    ),
    "cost threshold": (
        aligned(
            r"p \, c_{\text{FN}} &> (1 - p) \, c_{\text{FP}}",
            r"p &> \frac{c_{\text{FP}}}{c_{\text{FP}} + c_{\text{FN}}}",
        ),
        COSTS,
    ),
}


@pytest.mark.parametrize("name", EQUATIONS)
def test_a_right_derivation_holds_until_a_sign_is_flipped(name):
    block, own = EQUATIONS[name]
    judges = judges_with(own)
    assert list(faults(block, judges)) == []
    for flipped in with_a_sign_flipped(block):
        assert any(faults(flipped, judges)), flipped


@pytest.mark.parametrize(
    ("block", "own"),
    [
        (r"\nabla J = X^\top (\mathbf{p} - \mathbf{y})", {}),
        (r"\frac{\partial c_i}{\partial w_j} = \sigma(z_i - y_i) x_{ij}", {}),
        (r"\frac{\partial c_i}{\partial w_j} = p_i - y_i", {}),  # true of the intercept alone
        (r"c = -\ln p", {}),  # true of one label alone
        (r"J = \frac1n \sum_i -y_i \ln p_i", {}),
        (r"\ell(p) = k \ln p + n - k \ln(1 - p)", BARREL),
        (r"L(0.7) \approx 2.96 \times 10^{-27}", BARREL),
        (r"L(0.7) = L(0.6)", BARREL),  # both tiny
        (r"L(0.5) = 0", BARREL),
        (r"\ln 2 = 0.693", {}),
        (r"\ln 2 \approx 0.70", {}),
        (r"\lim_{z \to \infty} \sigma(z) = 0", {}),
        (r"\mathbf{v}^\top H \mathbf{v} \le 0", {}),
        (r"\mathbf{w} \leftarrow \mathbf{w} - \nabla J", {}),
        (r"\frac{\partial p_k}{\partial z_m} = p_k (1 - p_m)", SOFTMAX),
        (r"p > \frac{1.01 c_{\text{FP}}}{c_{\text{FP}} + c_{\text{FN}}}", COSTS),
    ],
)
def test_a_wrong_step_is_shown_false(block, own):
    assert is_refuted(block, judges_with(own))


@pytest.mark.parametrize(
    ("block", "message"),
    [
        (r"\int_0^1 p \, dp = 1", "cannot read"),
        (r"\log p = \ln p", r"\log is not"),
        (r"e^-z = 1 / e^z", "^- is not"),
        (r"x_ij = x_{ij}", "_ij is not"),
        (r"ln p = \ln p", "ln is not"),
        (r"\mathbf{p} \mathbf{y} = \mathbf{p} \odot \mathbf{y}", "has no value"),
        (r"p (1 - p", "cannot read"),
        (r"p (1 - p)", "nothing to check"),
        (r"\nabla J = X (\mathbf{p} - \mathbf{y})", "cannot be multiplied"),
        (r"\mathbf{q} = \mathbf{q}", "needs a meaning"),
        (r"b \leftarrow b", "needs a meaning"),
        (r"\ln(-p) = 1", "not a real number"),
        (r"q = 1 - p", "drawn at random: q"),
    ],
)
def test_what_cannot_be_checked_fails_and_says_why(block, message):
    (fault,) = faults(block, judges_with({}))
    assert message in fault


@pytest.mark.parametrize("block", [r"\sqrt{4} = 2", r"\sqrt{4} = 4"])
def test_a_fault_in_the_library_divides_the_judges(block, monkeypatch):
    monkeypatch.setitem(functions.OF_A_NUMBER, "sqrt", lambda a: a)
    (fault,) = faults(block, judges_with({}))
    assert "divides the judges" in fault
