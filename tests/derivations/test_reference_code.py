"""The code on the reference pages prints what the pages say that it does."""

import doctest
import re

import pytest

from logitlab.publish.paths import BOOK


@pytest.mark.parametrize("name", ["notation", "refresher"])
def test_examples_print_what_is_shown(name):
    text = (BOOK / f"chapters/reference/{name}.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(re.sub("```.*", "", text), {}, name, name, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(examples)
    assert attempted
    assert not failed
