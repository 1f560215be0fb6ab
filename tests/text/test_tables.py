import csv
import io

import pytest

from zero_vision.errors import InputMissingError, UsageError
from zero_vision.text.tables import nth_table, to_csv


def test_csv_reads_back_cell_for_cell():
    rows = [["a,b", 'say "hi"', "two\nlines"], ["", " lead", "é"], ["short"]]
    assert list(csv.reader(io.StringIO(to_csv(rows)))) == [*rows[:2], ["short", "", ""]]


@pytest.mark.parametrize(
    "cell", ["=1+1", "+SUM(A1)", "-2+3", "@x", " =A1", "\t1", "-1-1", "＝A1", "-A1", "--flag"]
)
def test_a_formula_stays_text(cell):
    assert to_csv([[cell]]) == f"'{cell}"


@pytest.mark.parametrize("cell", ["-5", "-1,234.50", "+3%", "-$5", "-2e-3", "-.5", "-", "a=b"])
def test_a_signed_number_stays_a_number(cell):
    assert next(csv.reader([to_csv([[cell]])])) == [cell]


def test_tables_count_from_one_and_the_first_is_the_default():
    assert [nth_table("ab", number, "the page") for number in (None, 1, 2)] == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("tables", "said"), [("", "0 tables"), ("a", "1 table;"), ("ab", "2 tables")]
)
def test_a_missing_table_says_how_many_there_are(tables, said):
    with pytest.raises(InputMissingError, match=f"the page has {said}"):
        nth_table(tables, 3, "the page")


@pytest.mark.parametrize("number", [0, -1, True, "1", 1.0])
def test_a_bad_number_is_a_usage_error(number):
    with pytest.raises(UsageError, match="--table counts from 1"):
        nth_table("ab", number, "the page")
