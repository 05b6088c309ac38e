import pytest

from tests.contents import COURSE


@pytest.fixture(scope="module", autouse=True)
def book_is_read_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("logitlab.grading.command.Book.read", lambda _: COURSE)
        yield
