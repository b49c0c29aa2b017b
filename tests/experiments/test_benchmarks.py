import pytest

from wordsieve import benchmark

WORDS = {"batch": 90, "catch": 6, "hatch": 3, "match": 1}


def test_a_weighted_set_gives_a_weighted_mean():
    result = benchmark("first-fit", WORDS)
    assert (result.mean, result.weighted_error) == (2.5, None)
    assert result.weighted_mean == pytest.approx(0.9 + 2 * 0.06 + 3 * 0.03 + 4 * 0.01)
    part = benchmark("first-fit", WORDS, targets=["catch", "match", "zzzzz"])
    assert part.weighted_mean == pytest.approx((2 * 6 + 4 * 1) / 7)
    assert part.weighted_error > 0
    assert benchmark("first-fit", list(WORDS)).weighted_mean is None


def test_the_table_leads_with_the_weighted_mean(run, write):
    words = write("".join(f"{word},{count}\n" for word, count in WORDS.items()))
    heading, line, *_ = run("bench --strategy first-fit --words", words).out.splitlines()
    assert heading.split()[:3] == ["strategy", "weighted", "mean"]
    assert line.split()[1] == "1.1500"
