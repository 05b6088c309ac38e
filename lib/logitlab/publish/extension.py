"""The Sphinx extension, which hands Jupyter Book 1 the pages and adds the rest of the site."""

import re
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat.v4 import new_markdown_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.config import Config

from logitlab.book import Book, Chapter
from logitlab.book.chapter import language_of
from logitlab.book.glossary import glossary_page
from logitlab.book.links import with_cell_links, without_dropped_links
from logitlab.book.outline import book_outline, outline_hash
from logitlab.book.references import dangling_references
from logitlab.explorers import find_explorer
from logitlab.publish.cache import close_cache, open_cache
from logitlab.publish.execution import executed, fingerprint
from logitlab.publish.guide.homework import checklist
from logitlab.publish.handouts.notebooks import write_handouts
from logitlab.publish.handouts.wheel import wheel_version, write_full_wheel
from logitlab.publish.paths import ASSETS, STATIC
from logitlab.publish.site import generated, theme
from logitlab.publish.site.browser_library import write_library_packs
from logitlab.publish.site.chapter_page import chapter_page
from logitlab.publish.site.frames import write_stored_frames
from logitlab.publish.site.glossary import with_anchors
from logitlab.publish.site.offline import write_manifest, write_service_worker
from logitlab.publish.site.review import write_prompts
from logitlab.publish.site.search import passages
from logitlab.publish.slides.decks import write_decks
from logitlab.publish.typeset.maths import display_maths, maths_in_text
from logitlab.publish.typeset.rendering import render

# Each build reads its book once.
BOOKS: dict[Path, Book] = {}


def setup(app: Sphinx) -> dict[str, Any]:
    BOOKS[app.srcdir] = Book.read(Path(app.srcdir))
    # When either of these changes, Sphinx reads every page again.
    app.add_config_value("logitlab_edition", "", "env")
    app.add_config_value("logitlab_outline", "", "env")
    app.add_html_math_renderer("logitlab", (_visit_maths, None), (_visit_maths, None))
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _start)
    app.connect("source-read", _prepare_source)
    app.connect("html-page-context", _complete_page, priority=900)
    # After the theme, which rewrites a style sheet that the service worker lists.
    app.connect("build-finished", _finish, priority=900)
    app.connect("build-finished", lambda *_: close_cache(), priority=901)
    return {"parallel_read_safe": False}


def edition() -> str:
    """A hash of the library and the browser's files."""
    return fingerprint((ASSETS / "site").glob("*.*s"), wheel_version())[:12]


def _configure(app: Sphinx, config: Config) -> None:
    config.logitlab_edition = edition()
    config.logitlab_outline = outline_hash(book_outline(BOOKS[app.srcdir]))
    config.html_math_renderer = "logitlab"
    config.html_use_index = False
    config.templates_path = [*config.templates_path, str(theme.TEMPLATES)]


def _start(app: Sphinx) -> None:
    # This folder marks the destination as ours, even if the build then fails.
    (Path(app.outdir) / STATIC).mkdir(parents=True, exist_ok=True)
    theme.replace_search(app)
    key = f"{app.config.logitlab_edition}-{version('matplotlib')}"
    open_cache(Path(app.doctreedir) / "logitlab", key)


def _passages(app: Sphinx) -> dict[str, list[passages.Passage]]:
    """Each page's passages for search, which Sphinx keeps from one build to the next."""
    kept: dict[str, list[passages.Passage]] = vars(app.env).setdefault("logitlab_passages", {})
    return kept


def _visit_maths(writer: Any, node: nodes.Element) -> None:
    typeset = display_maths if isinstance(node, nodes.math_block) else maths_in_text
    writer.body.append(str(typeset(node.astext())))
    raise nodes.SkipNode


def _outputs_cache(app: Sphinx) -> Path:
    return Path(app.doctreedir).parent / ".executed"


def _prepare_source(app: Sphinx, name: str, source: list[str]) -> None:
    path, outline = Path(app.env.doc2path(name)), book_outline(BOOKS[app.srcdir])
    page = next((page for page in outline.pages if page.name == name), None)
    if page and page.chapter:
        chapter = executed(Chapter.read(path), _outputs_cache(app))
        cell = new_markdown_cell(chapter_page(chapter, outline))
        source[0] = nbformat.writes(new_notebook(cells=[cell], metadata=chapter.metadata))
        _passages(app)[name] = passages.chapter_passages(name, chapter)
    elif page:
        _passages(app)[name] = passages.page_passages(page, outline)
        if page == glossary_page(outline):
            source[0] = with_anchors(source[0], page, outline)
        source[0] = generated.fill(source[0], outline)
    source[0] = without_dropped_links(source[0], path, outline)
    if page and not page.chapter:
        source[0] = with_cell_links(source[0])


def _complete_page(app: Sphinx, name: str, _template: str, context: dict[str, Any], _: Any) -> None:
    theme.remove_unused_assets(context)
    body = context.get("body", "")
    context["language"] = language_of(name)
    pages = [page for page in BOOKS[app.srcdir].pages if language_of(page.name) == "en"]
    explorers = re.findall(r'<logit-explorer [^>]*name="([^"]+)"', body)
    values = {
        "pages": {page.topic: context["pathto"](page.name) for page in pages},
        "root": context["content_root"],
        "static": context["pathto"](STATIC, 1),
        "edition": app.config.logitlab_edition,
        "explorers": [find_explorer(explorer) for explorer in explorers],
        "has_maths": 'class="katex"' in body,
    }
    context["metatags"] = context.get("metatags", "") + str(render("site/first.html", **values))
    context["logitlab_head"] = render("site/head.html", **values)


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    book, out, edition = BOOKS[app.srcdir], Path(app.outdir), app.config.logitlab_edition
    if references := dangling_references(book):
        print("These sentences still refer to a chapter that is not in _toc.yml:")
        for number, place, sentence in references:
            print(f"  chapter {number}, in {place}: {sentence}")
    _write_static(out / STATIC, book_outline(book), f"{edition} {app.config.logitlab_outline}")
    (out / ".nojekyll").touch()
    write_handouts(out / "downloads", book.chapters, "folded", as_a_set=False)
    write_full_wheel(out, book)
    write_decks(book.chapters, out / "slides", _outputs_cache(app), edition)
    passages.write_passages(out / STATIC / "passages.js", _passages(app), book)
    write_manifest(out, app.config.html_title)
    theme.patch_static_files(app)
    for page in out.glob("chapters/**/*.html"):
        if page.relative_to(out).with_suffix("").as_posix() not in app.env.found_docs:
            page.unlink()
    write_service_worker(out, edition)


def _write_static(static: Path, outline: Book, made_from: str) -> None:
    """Write the files that depend only on the library and the outline, if either has changed."""
    stamp = static / ".made-from"
    if stamp.exists() and stamp.read_text() == made_from:
        return
    shutil.rmtree(static)
    shutil.copytree(ASSETS / "site", static)
    write_library_packs(static)
    write_stored_frames(static / "frames")
    (static / "checklist.html").write_text(checklist(outline), encoding="utf-8")
    write_prompts(static / "review", outline)
    stamp.write_text(made_from)
