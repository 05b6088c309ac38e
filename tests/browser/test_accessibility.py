"""Every page, in both themes, on a phone and on a desk."""

import pytest

from tests.browser.axe import serious_findings
from tests.browser.figures import open_live
from tests.browser.profiles import DESK
from tests.contents import COURSE

PAGES = [f"{page.name}.html" for page in COURSE.pages]
OPEN_FOLDS = "document.querySelectorAll('article details').forEach(fold => fold.open = true)"


@pytest.mark.parametrize("name", PAGES)
def test_page_is_accessible(new_page, site, name):
    page = new_page(viewport={"width": 375, "height": 800}, color_scheme="dark")
    open_live(page, f"{site}{name}?true-heights")
    page.evaluate(OPEN_FOLDS)
    page.wait_for_function("document.documentElement.dataset.theme == 'dark'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert serious_findings(page) == []

    page.set_viewport_size(DESK)
    page.emulate_media(color_scheme="light")
    page.wait_for_function("document.documentElement.dataset.theme == 'light'")
    assert serious_findings(page) == []
