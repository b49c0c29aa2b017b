"""A clean table reads the same, however it is saved and whatever other columns it has."""

import csv
import io
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import FileError
from wordsieve.words import bundled, tables
from wordsieve.words.lists import find_entries
from wordsieve.words.nyt import puzzles
from wordsieve.words.nyt.history_files import read_history

WORDS = st.sampled_from([*bundled.answers_of("classic")[::40], "words", "count", "march", "false"])
EXTRAS = {
    "id": st.integers(0, 9999),
    "level": st.sampled_from(["basic", "B2"]),
    "starter word": WORDS,
    "definition": st.sampled_from(["a bird, tall", 'say "no"; # 2', "two\nlines", "", "a | b"]),
    "length": st.just(5),
    "score": st.floats(0, 99),
    "url": st.just("https://example.org/a?b=1"),
}


def as_csv(delimiter, quoting=csv.QUOTE_MINIMAL, title=""):
    def save(records):
        text = io.StringIO()
        writer = csv.DictWriter(text, list(records[0]), delimiter=delimiter, quoting=quoting)
        writer.writeheader()
        writer.writerows(records)
        return title + text.getvalue()

    return save


WAYS = [
    *map(as_csv, ",;\t|"),
    as_csv(",", csv.QUOTE_ALL, title="My table, 2024\n\n"),
    json.dumps,
    lambda records: json.dumps({"version": 2, "data": records}, indent=2),
    lambda records: "\n".join(map(json.dumps, records)),
    lambda records: json.dumps([list(records[0]), *(list(r.values()) for r in records)]),
]


def saved(draw, records):
    extras = draw(st.lists(st.sampled_from(sorted(EXTRAS)), unique=True))
    records = [record | {name: draw(EXTRAS[name]) for name in extras} for record in records]
    order = draw(st.permutations(list(records[0])))
    return draw(st.sampled_from(WAYS))([{key: r[key] for key in order} for r in records])


@given(st.dictionaries(WORDS, st.integers(1, 10**9), min_size=2, max_size=9), st.data())
def test_words_and_counts_read_the_same(counts, data):
    text = saved(data.draw, [{"word": word, "count": n} for word, n in counts.items()])
    entries = find_entries(text, "text")
    assert (entries.texts, entries.counts) == (list(counts), list(counts.values()))


@given(
    st.dictionaries(st.integers(0, 1800), WORDS, min_size=2, max_size=9),
    st.sampled_from([["date"], ["number"], ["date", "number"]]),
    st.data(),
)
def test_days_and_answers_read_the_same(days, columns, data):
    records = [{"date": str(puzzles.date_of(n)), "number": n, "answer": w} for n, w in days.items()]
    text = saved(data.draw, [{key: r[key] for key in [*columns, "answer"]} for r in records])
    assert read_history(text, "text").days == days


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("note", ["a | b", "a; b", "a bird, tall", "a\tb"])
def test_a_cell_may_hold_another_separator(separator, note):
    days = {900: "crane", 901: "slate", 902: "moist"}
    records = [{"Puzzle no": n, "Its answer": w, "A note": note} for n, w in days.items()]
    assert read_history(as_csv(separator)(records), "text").days == days


@pytest.mark.parametrize("text", ["abc def ghi jkl", '["abc", "def", "ghi", "jkl"]'])
def test_entries_have_a_limit(monkeypatch, text):
    monkeypatch.setattr(tables, "MAX_ENTRIES", 3)
    with pytest.raises(FileError, match="over the limit of 3 entries"):
        find_entries(text, "text")


def test_json_of_very_many_small_values_is_refused_before_it_is_parsed():
    text = "[" + "[]," * 15_000_000 + "[]]"
    tracemalloc.start()
    with pytest.raises(FileError, match="over the limit of 4,000,000 entries"):
        find_entries(text, "text")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(text)


def test_a_second_record_on_a_line_is_not_dropped():
    with pytest.raises(FileError, match="JSON"):
        find_entries('{"word": "crane"}\n{"word": "slate"}, {"word": "moist"}', "text")
