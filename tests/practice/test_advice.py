import pytest

from logitlab.practice.exercises import SourceAnswer, judge
from tests.practice.samples import SIGMOID, sig


@pytest.mark.parametrize(
    ("slip", "cure"),
    [
        ("np.ln(z)", "`np.log`"),
        ("e**z", "`np.exp(a)`"),
        ("z / n", "`len`"),
        ("sqrt(z)", "`np.sqrt`"),
        ("z.count(1)", "`.sum()`"),
        ("np.min(z, 1 - z)", "`np.minimum` or"),
        ("min(z, 1 - z)", "single values"),
        ("-(z > 0)", "`.astype(int)`"),
        ("z ^ 2", "`**`"),
        ("float(z)", "one number"),
        ("z @ np.ones(9)", "`z` (2,)"),
    ],
)
def test_a_beginners_error_gets_its_cure(slip, cure):
    assert cure in judge(SourceAnswer(SIGMOID, sig(f"return {slip}"))).message
