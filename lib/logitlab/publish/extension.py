"""The Sphinx extension, which hands Jupyter Book 1 the pages and adds the rest of the site."""

import re
import shutil
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat.v4 import new_markdown_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.config import Config

from logitlab.book import Book
from logitlab.book.glossary import glossary_page
from logitlab.book.links import without_dropped_links
from logitlab.book.references import dangling_references
from logitlab.book.terms import TERMS
from logitlab.publish.execution import executed, fingerprint
from logitlab.publish.guide.homework import checklist
from logitlab.publish.handouts.notebooks import write_handouts
from logitlab.publish.handouts.wheel import wheel_version
from logitlab.publish.paths import ASSETS, PACKAGE, STATIC
from logitlab.publish.site import generated
from logitlab.publish.site.browser_library import write_library_packs
from logitlab.publish.site.chapter_page import chapter_page
from logitlab.publish.site.glossary import with_anchors
from logitlab.publish.site.offline import write_manifest, write_service_worker
from logitlab.publish.site.review import write_prompts
from logitlab.publish.site.search import passages
from logitlab.publish.slides.decks import write_decks
from logitlab.publish.typeset.maths import display_maths, maths_in_text
from logitlab.publish.typeset.rendering import render

# What Jupyter Book adds to every page, and this book never uses.
UNUSED = ("thebe", "toggle", "design", "mystnb", "copybutton", "clipboard", "doctools", "highlight")
# Files of the same kind, of which every reader would otherwise store a copy for use offline.
UNUSED_FILES = ("*.map", "*.ttf", "*.po", "*.mo", "*-macros.html", "fa-brands-*")
SPHINX_SEARCH = (
    "search.html",
    "genindex.html",
    "searchindex.js",
    "searchtools.js",
    "language_data.js",
)
# Each build reads its book once.
BOOKS: dict[Path, Book] = {}


def setup(app: Sphinx) -> dict[str, Any]:
    BOOKS[app.srcdir] = Book.read(Path(app.srcdir))
    app.add_config_value("logitlab_edition", "", "env")
    # Dropping a page changes the others' links to it.
    app.add_config_value("logitlab_contents", (app.srcdir / "_toc.yml").read_bytes(), "env")
    app.add_html_math_renderer("logitlab", (_visit_maths, None), (_visit_maths, None))
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _copy_assets)
    app.connect("builder-inited", _replace_search)
    app.connect("source-read", _prepare_source)
    app.connect("html-page-context", _dress_page, priority=900)
    # After the theme, which rewrites a style sheet that the service worker lists.
    app.connect("build-finished", _finish, priority=900)
    return {"parallel_read_safe": False}


def edition() -> str:
    """Changes with the library or the bundle. Sphinx then reads every page again."""
    return fingerprint((ASSETS / "site").glob("*.*s"), wheel_version())[:12]


def _configure(_app: Sphinx, config: Config) -> None:
    config.logitlab_edition = edition()
    config.html_math_renderer = "logitlab"
    config.html_use_index = False
    config.templates_path = [*config.templates_path, str(PACKAGE / "publish/templates/theme")]


def _copy_assets(app: Sphinx) -> None:
    static = Path(app.outdir) / STATIC
    shutil.rmtree(static, ignore_errors=True)
    shutil.copytree(ASSETS / "site", static)
    write_library_packs(static)


def _replace_search(app: Sphinx) -> None:
    vars(app.builder)["search"] = False


def _passages(app: Sphinx) -> dict[str, list[passages.Passage]]:
    """Each page's, kept with Sphinx's own record so that an unchanged page is not read again."""
    kept: dict[str, list[passages.Passage]] = vars(app.env).setdefault("logitlab_passages", {})
    return kept


def _visit_maths(writer: Any, node: nodes.Element) -> None:
    typeset = display_maths if isinstance(node, nodes.math_block) else maths_in_text
    writer.body.append(str(typeset(node.astext())))
    raise nodes.SkipNode


def _outputs_cache(app: Sphinx) -> Path:
    return Path(app.doctreedir).parent / ".executed"


def _prepare_source(app: Sphinx, name: str, source: list[str]) -> None:
    path, book = Path(app.env.doc2path(name)), BOOKS[app.srcdir]
    page = next((page for page in book.pages if page.name == name), None)
    if page and page.chapter:
        chapter = executed(page.chapter, _outputs_cache(app))
        cell = new_markdown_cell(chapter_page(chapter, book))
        source[0] = nbformat.writes(new_notebook(cells=[cell], metadata=chapter.metadata))
        # A chapter's page holds the glossary's entries, and names the sittings that come next.
        for needed in [*book.folder.glob(TERMS), *(p.path for p in book.pages)]:
            app.env.note_dependency(str(needed))
        _passages(app)[name] = passages.chapter_passages(name, chapter)
    elif page:
        _passages(app)[name] = passages.page_passages(page, book)
        if page == glossary_page(book):
            source[0] = with_anchors(source[0], page, book)
        if page == glossary_page(book) or generated.MARK.search(source[0]):
            source[0] = generated.fill(source[0], book)
            for needed in [*book.folder.glob("chapters/**/*.yml"), *(p.path for p in book.pages)]:
                app.env.note_dependency(str(needed))
    source[0] = without_dropped_links(source[0], path, book)


def _dress_page(app: Sphinx, _name: str, _template: str, context: dict[str, Any], _: Any) -> None:
    def wanted(asset: Any) -> bool:
        text = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        return not any(word in text for word in UNUSED)

    for kind in ("script_files", "css_files"):
        context[kind] = list(filter(wanted, context[kind]))
    body = context.get("body", "")
    values = {
        "pages": {page.topic: context["pathto"](page.name) for page in BOOKS[app.srcdir].pages},
        "root": context["content_root"],
        "static": context["pathto"](STATIC, 1),
        "edition": app.config.logitlab_edition,
        "explorers": re.findall(r'<logit-explorer [^>]*name="([^"]+)"', body),
        "has_maths": 'class="katex"' in body,
    }
    context["metatags"] = context.get("metatags", "") + str(render("site/first.html", **values))
    context["logitlab_head"] = render("site/head.html", **values)


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    if references := dangling_references(BOOKS[app.srcdir]):
        print("These sentences still refer to a chapter that is not in _toc.yml:")
        for number, place, sentence in references:
            print(f"  chapter {number}, in {place}: {sentence}")
    out = Path(app.outdir)
    (out / STATIC / "checklist.html").write_text(checklist(BOOKS[app.srcdir]), encoding="utf-8")
    write_prompts(out / STATIC / "review", BOOKS[app.srcdir])
    (out / ".nojekyll").touch()
    chapters = BOOKS[app.srcdir].chapters
    write_handouts(out / "downloads", chapters, "folded", as_a_set=False)
    write_decks(chapters, out / "slides", _outputs_cache(app), app.config.logitlab_edition)
    passages.write_passages(out / STATIC / "passages.js", _passages(app), BOOKS[app.srcdir])
    write_manifest(out, app.config.html_title)
    _tidy(app, out)
    write_service_worker(out, app.config.logitlab_edition)


def _tidy(app: Sphinx, out: Path) -> None:
    # The theme's icons are also a web font. Its script for them is 1.5 MB, and watches every
    # change to the page.
    (out / "_static/scripts/fontawesome.js").write_text("")
    # It measures every listing after each change to the page, which lays out closed folds.
    # `scrollers.ts` does that job for those in view.
    script = out / "_static/scripts/pydata-sphinx-theme.js"
    script.write_bytes(
        re.sub(rb'"pre",|,"\.pst-scrollable-table-container"', b"", script.read_bytes())
    )
    for name in [*UNUSED_FILES, *SPHINX_SEARCH]:
        for unused in [*out.glob(name), *out.glob(f"_static/**/{name}")]:
            unused.unlink()
    for page in out.glob("chapters/**/*.html"):
        if page.relative_to(out).with_suffix("").as_posix() not in app.env.found_docs:
            page.unlink()
