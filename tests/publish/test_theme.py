"""Our changes to the theme touch only the theme, and fail once they no longer apply."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pydata_sphinx_theme
import pytest
import sphinx
import sphinx_book_theme
from sphinx.errors import ThemeError

from logitlab.publish.site import theme

THEMES = {
    "book": Path(sphinx_book_theme.__file__).parent / "theme/sphinx_book_theme",
    "pydata": Path(pydata_sphinx_theme.__file__).parent / "theme/pydata_sphinx_theme",
    "basic": Path(sphinx.__file__).parent / "themes/basic",
}


@pytest.fixture
def app(tmp_path):
    """What the changes see of Sphinx, with copies of the themes that a test may alter."""
    folders = [shutil.copytree(folder, tmp_path / name) for name, folder in THEMES.items()]
    (tmp_path / "out/_static/scripts").mkdir(parents=True)
    builder = SimpleNamespace(search=True, theme=SimpleNamespace(get_theme_dirs=lambda: folders))
    return SimpleNamespace(builder=builder, outdir=tmp_path / "out")


def apply(app):
    theme.replace_search(app)
    theme.patch_static_files(app)


@pytest.mark.parametrize(
    ("file", "old"),
    [
        ("static/scripts/pydata-sphinx-theme.js", '"pre"'),
        ("static/scripts/pydata-sphinx-theme.js", "pst-scrollable-table-container"),
        ("layout.html", "search_dialog"),
        ("static/scripts/fontawesome.js", None),
        ("components/search-button-field.html", None),
    ],
)
def test_a_change_that_no_longer_applies_stops_the_build(app, tmp_path, file, old):
    apply(app)
    apply(app)  # as in a second build
    path = tmp_path / "pydata" / file
    if old:
        path.write_text(path.read_text("utf-8").replace(old, "renamed"), "utf-8")
    else:
        path.unlink()
    with pytest.raises(ThemeError, match=path.name):
        apply(app)


def test_an_unused_script_that_has_been_renamed_stops_the_build():
    def page(names):
        assets = [SimpleNamespace(filename=name, attributes={}) for name in names]
        return {"script_files": assets, "css_files": []}

    theme.remove_unused_assets(page(theme.UNUSED_IN_PAGES))
    with pytest.raises(ThemeError, match="clipboard"):
        theme.remove_unused_assets(page(theme.UNUSED_IN_PAGES[1:]))
