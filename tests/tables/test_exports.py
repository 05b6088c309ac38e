"""The habits of particular programs: Excel in other languages, Numbers, R and pandas."""

import unicodedata

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from logitlab.tables import TableError, prepare, read_table

N = 30
X = [k * 7 % 31 for k in range(N)]
Y = [int(k % 3 == 0) for k in range(N)]


def table(footer="", **columns):
    columns = {"x": X, "y": Y} | columns
    rows = [columns, *zip(*columns.values(), strict=True)]
    return read_table("\n".join([*(";".join(map(str, row)) for row in rows), footer]).encode())


@pytest.mark.parametrize("error", ["#WERT!", "#BEZUG!", "#VALEUR!", "#¡DIV/0!", "#NÚM!", "k.A."])
def test_errors_in_other_languages_are_missing_and_never_a_category(error):
    found = table(x=[error, *X[1:]], town=[error, *("ab" * N)[: N - 1]])
    assert_array_equal(found["x"], [np.nan, *X[1:]])
    assert found.column("town").levels == ["a", "b"]


@pytest.mark.parametrize("form", ["{} EUR", "CHF {}", "US${}", "NT${}", "R$ {}", "CN¥{}"])
def test_named_currencies(form):
    assert_array_equal(table(x=[form.format(f"{x},50") for x in X])["x"], np.add(X, 0.5))


@pytest.mark.parametrize("form", [" {}   € ", " $ {} "])
def test_the_accounting_format_writes_zero_as_a_dash(form):
    assert_array_equal(table(x=[form.format(x or "-") for x in X])["x"], X)


@pytest.mark.parametrize("word", ["-", "None"])
def test_a_gap_that_could_mean_zero_is_pointed_out(word):
    notes = prepare(table(x=[x or word for x in X]), "y").notes
    assert f'In "x", "{word}" is read as missing. If it means 0, write 0.' in notes


@pytest.mark.parametrize("form", ["{} kg", "{}岁", "{}.00 / 40"])
def test_numbers_with_a_unit_are_not_called_an_id(form):
    assert "with a unit" in table(z=[form.format(x) for x in X]).column("z").skip_reason


@pytest.mark.parametrize("words", ["NJ", "错对"])
def test_yes_counts_as_1_although_it_sorts_first(words):
    assert_array_equal(prepare(table(y=[words[y] for y in Y]), "y").y, Y)


@pytest.mark.parametrize("word", ["Ergebnis", "Gesamtergebnis", "Total général", "Moyenne", "汇总"])
def test_a_total_row_is_not_a_case(word):
    assert_array_equal(table(f"{word};1")["x"], X)


@pytest.mark.parametrize("name", ["Kundennummer", "Kunden-Nr.", "N°", "Unnamed: 0.1", "...1"])
def test_row_numbers_are_left_out(name):
    assert prepare(table(**{name: range(100, 100 + 3 * N, 3)}), "y").X.columns == ["x"]


@pytest.mark.parametrize("month", ["févr", "août", "Okt", "Mrz"])
def test_dates_with_french_and_german_months(month):
    assert "dates" in table(z=[f"0{y + 1}-{month}" for y in Y]).column("z").skip_reason


def test_an_accent_saved_apart_from_its_letter_is_the_same_word():
    apart = unicodedata.normalize("NFD", "été")
    found = table(**{apart: ["été", apart, "hiver"] * (N // 3)})
    assert sorted(found.column("été").levels) == ["hiver", "été"]


@pytest.mark.parametrize("index", [True, False])
def test_the_numbered_header_of_pandas_is_not_a_case(index):
    frame = pd.DataFrame(np.column_stack([X, Y, np.square(X), np.mod(X, 5)]))
    design = prepare(read_table(frame.to_csv(index=index).encode()), "1")
    assert design.X.columns == ["0", "2", "3"]
    assert_array_equal(design.y, Y)


def test_the_positive_class_can_be_named_as_the_file_spells_it():
    design = prepare(table(y=[f"{y}.0" for y in Y]), "y", positive="0.0")
    assert design.classes == ["1", "0"]


def test_row_names_without_a_heading_are_named_as_a_cause():
    with pytest.raises(TableError, match="give that column a name"):
        read_table(b'"x"\t"y"\n"1"\t5\t0\n"2"\t7\t1\n"3"\t6\t1\n')
