"""What passed `check` in a kernel earns its mark, with the notebook's outputs or without."""

from zipfile import ZipFile

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import special

from logitlab.grading import scipy_special
from tests.grading.classes import table
from tests.grading.kernels import checks_and_marks

CELLS = [
    "import matplotlib\nONE = 3\nONE -= 2",
    """\
np.exp?
def my_sigmoid(z):
    %time np.exp(z)
    return ONE / (ONE + np.exp(-z))
check("sigmoid-write", my_sigmoid)""",
    """\
def my_logit(p):
    display(p)
    if False:
        return old_version(p)
    return np.log(p / (ONE - p))
check("sigmoid-log-odds", my_logit)""",
    """\
%%time
def my_probabilities(w, X):
    return my_sigmoid(-X @ w)
check("sigmoid-model", my_probabilities)""",
    "def my_logit(p):\n    return 0",
]


@pytest.mark.parametrize("keep_outputs", [True, False])
def test_an_untidy_notebook_gets_the_marks_that_its_checks_gave(tmp_path, keep_outputs):
    checks, marks = checks_and_marks(tmp_path, {"untidy": CELLS}, keep_outputs)
    assert sorted(checks.values()) == ["0", "1", "1"]
    assert marks == checks


def test_what_cannot_be_cut_out_of_cells_is_replayed(tmp_path):
    cells = [
        "class Link:\n    def __call__(self, z):\n        return 1 / (1 + np.exp(self.sign * z))",
        "link = Link()\nlink.sign = -1\nodds = lambda base: lambda p: np.log(p / (base - p))",
        "for name, f in [('write', link), ('log-odds', odds(1))]:\n    check('sigmoid-' + name, f)",
        "np = None",
    ]
    checks, marks = checks_and_marks(tmp_path, {"clever": cells})
    assert list(marks.values()) == list(checks.values()) == ["1", "1"]


@pytest.fixture(scope="module")
def beyond_the_marker(tmp_path_factory):
    """The folder of results for right and wrong answers that need what the marker lacks."""
    folder = tmp_path_factory.mktemp("beyond")
    cells = [
        "import pandas as pd\nONE = pd.Series([1.0])",
        "def my_sigmoid(z):\n    return 1 / (ONE[0] + np.exp(-z))\n"
        "check('sigmoid-write', my_sigmoid)",
        "def my_logit(p):\n    return pd.Series([1.0])[0] * np.log10(p / (1 - p))\n"
        "check('sigmoid-log-odds', my_logit)",
        "def my_mse_terms(y, z):\n    return (y - z) ** 2",
        "%%time\ndef my_mse(y, z):\n    return np.mean(my_mse_terms(y, z))",
        "check('linear-error', my_mse)",
    ]
    checks, marks = checks_and_marks(folder, {"tables": cells})
    assert {name: (checks[file, name], marks[file, name]) for file, name in checks} == {
        "sigmoid-write": ("1", ""),
        "sigmoid-log-odds": ("0", ""),
        "linear-error": ("1", "1"),
    }
    return folder / "out"


def test_the_note_on_unjudged_code_gives_the_cause_and_the_learners_own_result(beyond_the_marker):
    note = table(beyond_the_marker / "gradebook.csv")[1][-1]
    assert "and the marker lacks. Read it. Its last check passed" in note
    assert "imports pandas, which the marker lacks. Read it. Its last check did not pass" in note
    assert "does not earn" not in note and "no ID" not in note


def test_a_learner_who_is_held_back_gets_no_total_and_no_blame(beyond_the_marker):
    with ZipFile(beyond_the_marker / "feedback.zip") as pages:
        text = BeautifulSoup(pages.read(pages.namelist()[0]), "html.parser").main.text
    assert "Held back" in text and " of 3" not in text
    assert "rror" not in text.replace("squared error", "")
    assert "def my_mse(" in text


def test_the_report_counts_unjudged_work_as_handed_in_and_has_no_mean_of_it(beyond_the_marker):
    report = (beyond_the_marker / "report.html").read_text(encoding="utf-8")
    assert "Still there in the work handed in: 1." in report
    assert "Held back: 1." in report and "Mean:" not in report


def test_the_report_does_not_count_unjudged_work_among_the_answers_that_missed(beyond_the_marker):
    page = BeautifulSoup((beyond_the_marker / "report.html").read_bytes(), "html.parser")
    finals = {
        item["data-item"]: (
            item.select(".bars > span")[-1].text,
            item.select(".bar i")[-1]["class"],
        )
        for item in page.select(".item")
    }
    assert finals["exercise/sigmoid-write"] == ("1 to judge", ["unjudged"])
    assert finals["exercise/linear-error"] == ("1 of 1 right", ["right"])


def test_with_no_record_a_name_that_the_kernel_may_have_had_is_no_loss(tmp_path):
    cells = [
        "globals()['log'] = __import__('pandas').Series([np.log])[0]",
        "def my_logit(p):\n    return log(p / (1 - p))\ncheck('sigmoid-log-odds', my_logit)",
    ]
    checks, marks = checks_and_marks(tmp_path, {"cleared": cells}, keep_outputs=False)
    assert (*checks.values(), *marks.values()) == ("1", "")


def test_the_stand_ins_agree_with_scipy():
    z, p = np.array([[-800, -3, 0], [1e-9, 40, 800]]), np.array([0, 1e-12, 0.3, 1])
    cases = {"expit": [z], "log_expit": [z], "logit": [p], "xlogy": [p, p], "xlog1py": [1 - p, -p]}
    by_rows = [
        (name, [z, axis]) for name in ("logsumexp", "softmax", "log_softmax") for axis in (1, None)
    ]
    for name, inputs in [*cases.items(), *by_rows]:
        ours, theirs = (getattr(one, name)(*inputs) for one in (scipy_special, special))
        np.testing.assert_allclose(ours, theirs, rtol=1e-12, atol=1e-15, err_msg=name)
