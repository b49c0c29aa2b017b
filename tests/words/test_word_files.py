import contextlib
import itertools
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import FileError, WordsieveError, load_lexicon, storage
from wordsieve.words import bundled, lexicon, text

WORDS = ("crane", "false", "nulls", "naïve", "slate")
COUNTS = (9000, 1234, 500, 20, 3)
LINES = "\n".join(WORDS) + "\n"


def table(line, heading=""):
    rows = enumerate(zip(WORDS, COUNTS, strict=True), 1)
    return heading + "".join(line.format(i=i, w=w, n=n) + "\n" for i, (w, n) in rows)


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.replace("\n", "\r\n"),
        LINES.replace("\n", "\r"),
        *(LINES.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32")),
        LINES.replace("ï", "i\u0308"),
        "# my words\n\n  crane \t\nfalse # really\n\n\nnulls\nnaïve\ncrane\nslate",
        LINES.upper(),
        LINES.title(),
        table('"{w}"'),
        table("'{w}',"),
        json.dumps(WORDS),
        json.dumps({"words": WORDS}, indent=2),
        table("- {w} // about {w}"),
        table('{{"word": "{w}"}}'),
        table("{w},a large thing which moves", "word,meaning\n"),
        ", ".join(WORDS),
        " ".join(WORDS),
    ],
)
def test_lists_read_as_the_clean_file(write, content):
    read = load_lexicon(write(content))
    assert (read.answers, read.uniform, read.notices) == (WORDS, True, ())


@pytest.mark.parametrize(
    "content",
    [
        table("{w}\t{n}"),
        table("{w} {n}"),
        table("{w},{n}").replace("false", "FALSE"),
        table("   {n} {w}"),
        table("{w},{n}", "words,count\n"),
        table("{w};{n}", "My list, 2024\n\nword;count\n"),
        table('"{w}","{n:,}"', '"words","count"\n'),
        table("{w} {n:,}"),
        table("{w}\t{n:,}").encode("utf-16"),
        table("{w};{n:,}").replace(",", "."),
        table("{w};{n},0"),
        table("{i},{w},{n}", "rank,word,count\n"),
        table("{i}\t{w}\t{n}"),
        table("{n},{w},7,", "frequency,word,year,\n"),
        json.dumps(dict(zip(WORDS, COUNTS, strict=True))),
        json.dumps([{"word": w, "count": n} for w, n in zip(WORDS, COUNTS, strict=True)]),
    ],
)
def test_tables_give_weights(write, content):
    read = load_lexicon(write(content))
    assert (read.answers, read.notices) == (WORDS, ())
    assert read.weights * sum(COUNTS) == pytest.approx(COUNTS)


def test_a_lone_header_is_not_a_word(write):
    read = load_lexicon(write("words\n" + LINES))
    assert read.answers == WORDS
    assert "header" in read.notices[0]
    assert "words" in load_lexicon(write("words\nworld\nworms\nwrite\n")).answers


def test_ranks_are_not_counts(write):
    assert load_lexicon(write(table("{i}. {w}"))).uniform


def test_a_word_without_a_count_is_rare_but_possible(write):
    read = load_lexicon(write(table("{w},{n}") + "zesty,0\nzonal,\n"))
    assert 0 < read.weights[-1] == read.weights[-2] < read.weights[-3]
    assert "2 words with no count" in read.notices[0]


def test_a_faulty_first_record_is_not_taken_for_the_header(write):
    assert load_lexicon(write("word,count\ncrane,n/a\nslate,9\nfalse,4\n")).answers[0] == "crane"


def test_a_system_dictionary_gets_one_notice(write):
    path = write("Aaron\naback\nabbey\nabbey's\nable\nabout\nabsolute\nAda's\nbell\n")
    read = load_lexicon(path)
    assert read.answers == ("aback", "abbey", "about")
    (notice,) = read.notices
    assert "3 words of other lengths, 1 capitalised word, 2 possessives" in notice
    assert "aaron" in load_lexicon(path, keep_capitalised=True).answers
    assert load_lexicon(path, length=4).answers == ("able", "bell")


def test_length_comes_from_the_file_or_the_rows(write, run):
    assert load_lexicon(write("planet\nstream\n")).length == 6
    mixed = write("crane\nslate\nplanet\nplates\n")
    assert run("filter stream:BYBYYB --json --words", mixed).json["words"] == ["planet"]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("ręcze żółty śnieg", "cp1250"),
        ("ręcze żółty śnieg", "iso-8859-2"),
        ("señor árbol tenor", "latin-1"),
        ("слово книга", "cp1251"),
        ("слово книга", "koi8-r"),
        ("слово книга", "utf-16-le"),
        ("sınır şeker", "cp1254"),
        ("FÖRST VÄGEN NÅGON HUSET ÄNDRA", "cp1252"),
        ("IRMÃO AVIÃO TERMO PEÇAS", "cp1252"),
    ],
)
def test_an_older_encoding_needs_no_language(write, words, encoding):
    read = load_lexicon(write(words.replace(" ", "\n").encode(encoding)))
    assert read.answers == tuple(words.lower().split())
    assert len(read.notices) == (0 if "utf" in encoding else 1)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("žodis šalta ežero kėdės", "cp1257"),
        ("БЕЛКА ЗВУКА СЛОВО КНИГА", "koi8-r"),
        ("härte nägel möbel höher größe", "cp850"),
        ("härte nägel möbel höher größe", "mac-roman"),
    ],
)
def test_an_encoding_that_is_not_unicode_is_named_with_some_words(run, write, words, encoding):
    content = words.replace(" ", "\r\n").encode(encoding)
    named, word = re.search(
        r"read as (\S+), giving ('.+?')", run("filter --words", write(content)).err
    ).groups()
    assert word in repr(content.decode(named).split())


def test_punctuation_does_not_tell_against_an_encoding():
    written = "“Don’t” – señor’s £5… café—olé™"
    assert text.decode_with_notices(written.encode("cp1252"), "file")[0] == written


def test_german_keeps_its_capitalised_words(write):
    assert load_lexicon(write("Käfig\ngroße\nleise\n"), language="de").answers[:2] == (
        "käfig",
        "große",
    )


def test_a_file_in_two_encodings_is_not_read_in_silence(run, write):
    ran = run("filter --words", write(b"ni\xf1os\n" + "слово\n".encode() * 500))
    assert "ave it as UTF-8" in ran.err


def test_hunspell(write):
    read = load_lexicon(write("3\ncrane/SM\nslate/DSG\tpo:noun\nfalse\n", "en.dic"))
    assert read.answers == ("crane", "slate", "false")
    assert "inflections are missing" in read.notices[0]


def test_scraps_are_skipped_with_line_numbers(write):
    read = load_lexicon(write('"crane",\n"slate"\n???\n"false",\n<br>\n'))
    assert read.answers == ("crane", "slate", "false")
    assert "lines 3, 5" in read.notices[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        (b"PK\x03\x04\x00\x00\xff\xfe", "not a text file"),
        ("1\n2\n3\n", "no words"),
        ("word,count\n", "no words"),
        ("{\\rtf1 Helvetica; crane}", "plain text"),
        ("crane,9,000\nfalse,1,234\nnulls,500\nslate,3\nzesty,2\n", "1,234 needs quotes"),
        ("at\nan\n", "no word of 3 to 10 letters"),
        ("crane,5,70\nslate,9,80\nfalse,4,10\n", "columns 2 and 3"),
        ("crane,5\nslate,-9\n", "negative count on line 2"),
        ('{"a": ["crane"], "b": ["slate"]}', "several lists"),
    ],
)
def test_bad_files_name_their_cause(write, content, message):
    with pytest.raises(FileError, match=message):
        load_lexicon(write(content))


def test_missing_files_and_lengths(write, tmp_path):
    for words, options, message in [
        (tmp_path / "none.txt", {}, "no such file"),
        (tmp_path, {}, "directory"),
        ("clasic", {}, "Did you mean classic"),
        (write(LINES), {"length": 7}, "no word of 7 letters"),
        ("classic", {"length": 6}, "have 5 letters, not 6"),
        (None, {"length": 11}, "from 3 to 10"),
        (None, {"language": "zz"}, "Choose from"),
    ]:
        with pytest.raises(WordsieveError, match=message):
            load_lexicon(words, **options)


def test_extra_guesses_are_not_answers(write):
    read = load_lexicon(write("crane\nslate\n"), guesses="classic")
    assert (len(read.answers), len(read.guesses)) == (2, 12_972)


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [(storage, "MAX_FILE_BYTES", 20), (text, "MAX_LINES", 4), (lexicon, "MAX_WORDS", 4)],
)
def test_limits_refuse_clearly(write, monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(WordsieveError, match="over the limit"):
        load_lexicon(write(LINES))


@pytest.mark.long
def test_half_a_million_lines_and_100_000_words(write, run):
    words = ["".join(letters) for letters in itertools.product("acdefhijkl", repeat=5)]
    path = write("\n".join(words) + "\nlonger" * 400_000)
    advice = run("suggest acdef:BYBBG --strategy entropy --json --words", path).json
    assert advice["remaining"] > 500
    assert advice["suggestions"]
    refused = run("optimize --words", path)
    assert refused.code == 2
    assert "needs at least 10,004 MB" in refused.err


def test_bundled_lists_match_independent_copies(corpora, nyt_history):
    assert (
        list(bundled.answers_of("classic")) == (corpora / "classic-answers.txt").read_text().split()
    )
    assert set(bundled.guesses_of("classic")) == set(
        (corpora / "classic-guesses.txt").read_text().split()
    )
    assert set(bundled.word_list("used-answers")) == {nyt_history[day] for day in range(1564)}
    counts = dict(map(str.split, (corpora / "norvig-39933.tsv").read_text().splitlines()))
    assert bundled.web_counts() == {
        w: int(counts[w]) for w in bundled.guesses_of("nyt") if w in counts
    }


@pytest.mark.parametrize(
    ("name", "answers", "guesses"),
    [("nyt", 14_855, 14_855), ("classic", 2315, 12_972), ("wordlebot", 3158, 14_855)],
)
def test_word_set_sizes(name, answers, guesses):
    read = load_lexicon(name)
    assert (len(read.answers), len(read.guesses)) == (answers, guesses)


PIECES = st.sampled_from(
    [*'\n\n,;\t "[]{}:/#.-0', "crane", "Slate", "12", "1,234", "count", "1e999"]
)
ANY_FILE = st.binary() | st.text().map(str.encode) | st.lists(PIECES, max_size=40).map("".join)


@given(ANY_FILE)
def test_any_file_gives_words_or_our_error(write, content):
    with contextlib.suppress(WordsieveError):
        assert load_lexicon(write(content)).weights.min() > 0
