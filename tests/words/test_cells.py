from datetime import date

import pytest

from wordsieve.words.cells import dates_in, read_date


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-12-29", "2026/12/29", "20261229", "2026-12-29T23:59:00-08:00", "2026. 12. 29."),
        *("12/29/2026", "12/29/26", "29/12/2026", "29.12.26", "29. 12. 2026", "12/29/2026 0:00"),
        *("29-Dec-26", "Dec 29, 2026", "Tues, December 29th 2026", "29th of December 2026"),
        *("46385", "46385.0"),
    ],
)
def test_a_date_in_any_spelling(cell):
    assert dates_in(cell) == {date(2026, 12, 29)}


@pytest.mark.parametrize(
    "cell",
    ["", "march", "March 2024", "Dec 29", "1500", "1,500", "3.5", "2024-02-30", "#12", "9" * 99],
)
def test_nothing_is_made_up_for_a_part_of_a_date(cell):
    assert not dates_in(cell)


def test_the_order_of_day_and_month():
    assert dates_in("01/02/2024") == {date(2024, 1, 2), date(2024, 2, 1)}
    assert dates_in("2024-01-02") == {date(2024, 1, 2)}
    assert read_date("01/02/2024", day_first=True) == date(2024, 2, 1)
    assert read_date("12/31/2024", day_first=True) is None
