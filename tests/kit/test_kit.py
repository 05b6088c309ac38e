"""The kit of a one-chapter book, made by the real command."""

import lzma
import os
import re
import sys
from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from pypdf import PdfReader

from logitlab.book import Book, Chapter
from logitlab.cli.main import main
from logitlab.practice import find_exercise
from logitlab.publish.kit.delivery import deliver
from logitlab.publish.paths import BOOK
from logitlab.publish.printing.document import Document, assemble
from logitlab.publish.printing.pages import chapter_html
from logitlab.publish.printing.pdf import LACKS_CHINESE, opened, write_pdf
from tests.kit.commands import assert_the_book_works, run, started
from tests.kit.paper import too_wide


@pytest.fixture(scope="module")
def pdf(kit):
    return PdfReader(kit / "logitlab.pdf")


@pytest.fixture(scope="module")
def sheets(pdf):
    """Each page's text, without the spaces that extraction gets wrong."""
    return [squeezed(page.extract_text()) for page in pdf.pages]


def squeezed(text):
    return re.sub(r"\s", "", text).lower()


def test_the_contents_and_bookmarks_lead_to_the_right_pages(pdf, sheets):
    marks = [m for entry in pdf.outline for m in (entry if isinstance(entry, list) else [entry])]
    pages = {mark.title: pdf.get_destination_page_number(mark) for mark in reversed(marks)}
    for title in ("Welcome", "2. The sigmoid", "Summary", "Glossary", "Solutions"):
        assert squeezed(title) in sheets[pages[title]]
        assert f"{squeezed(title)}{pages[title] + 1}" in sheets[1]


def test_solutions_are_at_the_back_on_the_page_that_is_named(small_book, sheets):
    chapter = Chapter.read(small_book / "chapters/02-sigmoid.ipynb")
    back = next(place for place, text in enumerate(sheets) if "frompage" in text)
    front, rest = "".join(sheets[:back]), "".join(sheets[back:])
    for name in chapter.items("exercise"):
        assert squeezed(find_exercise(name).starter) in front
        assert squeezed(find_exercise(name).solution) in rest
    assert not re.search(r"[a-d]isright\.|hint1|workedsolution", front)
    labels = r"((?:exercise|question|problem|derivation)2\.\d+)"
    promised = re.findall(labels + r".{0,70}?solutiononpage(\d\d)", front)
    solved = sum(task.kind != "goal" for task in chapter.tasks) + len(chapter.items("pencil"))
    assert len(promised) == solved
    for label, page in promised:
        assert label in sheets[int(page) - 1]
    assert front.count("shownwith") == len(chapter.items("explore")) + 1


def test_the_derivation_on_one_page_takes_one(sheets):
    (sheet,) = (text for text in sheets if squeezed("From log-odds to probability") in text)
    assert squeezed("The weights for") in sheet and squeezed("Print this page") not in sheet


def test_the_cards_of_an_unnumbered_chapter_count_from_one():
    printed, _ = chapter_html(Chapter.read(BOOK / "chapters/overview.ipynb"))
    assert re.findall(r"Explorer ([\d.]+)", printed)[:2] == ["1", "2"]


def test_the_pdf_has_no_raw_maths_and_no_link_to_a_file(pdf, sheets):
    assert not re.search(r"\\frac|\\sigma|\$\$", "".join(sheets))
    links = [link.get_object() for page in pdf.pages for link in page.get("/Annots", [])]
    assert any("/Dest" in link for link in links)
    assert all(link["/A"]["/URI"].startswith("https://") for link in links if "/A" in link)


def test_nothing_is_wider_than_the_paper(kit, small_book):
    with opened(assemble(Book.read(small_book), kit.parent / "_build/.executed")) as page:
        assert too_wide(page) == []
        # A Chromium that is a snap cannot read /tmp, so it must be asked for no file.
        fetched = page.evaluate("performance.getEntries().map(entry => entry.name)")
        assert any(name.endswith(".woff2") for name in fetched)
        assert "file:" not in page.content() + "".join(fetched)
        page.evaluate("document.querySelector('.ll-formula .katex').style.minWidth = '99em'")
        assert too_wide(page)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test hide the fonts")
def test_a_missing_chinese_font_is_noticed(tmp_path, monkeypatch):
    import matplotlib

    fonts = f"<dir>{matplotlib.get_data_path()}/fonts/ttf</dir><cachedir>{tmp_path}</cachedir>"
    (tmp_path / "fonts.conf").write_text(f"<fontconfig>{fonts}</fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    with opened(Document("", "", [], '<meta charset="utf-8"><p>Odds</p>')) as page:
        assert not page.evaluate(LACKS_CHINESE)
        page.evaluate("document.body.append('几率')")
        assert page.evaluate(LACKS_CHINESE)


def test_a_heading_in_any_script_gets_its_bookmark(tmp_path):
    (tmp_path / "_config.yml").write_text("title: A book")
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: one\nchapters:\n  - file: two")
    (tmp_path / "one.md").write_text("# One\n\n[On](two.md#choosing-λ)", encoding="utf-8")
    (tmp_path / "two.md").write_text("# Two\n\n## Choosing λ\n\n## Où", encoding="utf-8")
    write_pdf(tmp_path / "book.pdf", tmp_path, tmp_path)
    printed = PdfReader(tmp_path / "book.pdf")
    assert [mark.title for mark in printed.outline[-1]] == ["Choosing λ", "Où"]
    (link,) = printed.pages[2]["/Annots"]
    assert link.get_object()["/Dest"] in printed.named_destinations


def test_the_offline_site_works_with_a_bare_python(kit, tmp_path):
    ZipFile(kit / "logitlab-offline.zip").extractall(tmp_path)
    bare = [sys.executable, "-I", "-S", tmp_path / "logitlab-offline/serve.py"]
    with started(*bare, "--port", "0") as address:
        assert_the_book_works(address)


def test_each_notebook_carries_the_library(kit):
    for folder in (
        kit / "notebooks",
        kit / "notebooks-solved",
        kit.parent / "_build/html/downloads",
    ):
        first = nbformat.read(folder / "02-sigmoid.ipynb", 4).cells[0].source
        (packed,) = re.findall(r'^install\("(.*)"\)$', first, re.MULTILINE)
        carried = ZipFile(BytesIO(lzma.decompress(b64decode(packed))))
        assert carried.namelist() == ZipFile(next(folder.glob("*.whl"))).namelist()


def test_the_small_wheel_fits_a_table_and_says_that_it_has_no_book(kit, tmp_path):
    (wheel,) = (kit / "notebooks").glob("*.whl")
    run(sys.executable, "-m", "wheel", "unpack", wheel, "--dest", tmp_path)
    (library,) = tmp_path.iterdir()
    assert "Requires-Dist: logitlab" not in next(library.glob("*/METADATA")).read_text()
    command = [sys.executable, "-m", "logitlab"]
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(library)}}
    table = library / "logitlab/datasets/penguins.csv"
    assert "body_mass_g" in run(*command, "fit", table, "--target", "sex", **options)
    with pytest.raises(AssertionError, match="holds no book"):
        run(*command, "serve", **options)


def test_a_kit_keeps_other_files_and_refuses_before_it_starts(kit, tmp_path, capsys):
    assert (kit / "register.txt").read_text() == "mine"
    (tmp_path / "logitlab.pdf").write_text("annotated")
    assert main(["kit", "--out", str(tmp_path)]) == 1
    assert "logitlab.pdf" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["annotated"]


def test_a_second_kit_replaces_only_what_nobody_changed(tmp_path):
    out = tmp_path / "out"

    def deliver_edition(text, *names):
        (tmp_path / text).mkdir()
        for name in names:
            (tmp_path / text / name).write_text(text)
        deliver(tmp_path / text, out)

    def held():
        return {path.name: path.read_text() for path in out.glob("[!.]*")}

    deliver_edition("first", "kept", "dropped", "edited")
    (out / "edited").write_text("mine")
    with pytest.raises(FileExistsError, match="edited"):
        deliver_edition("second", "kept", "edited")
    assert held() == {"kept": "first", "dropped": "first", "edited": "mine"}
    deliver_edition("third", "kept")
    assert held() == {"kept": "third", "edited": "mine"}
