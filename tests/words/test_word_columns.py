"""Word files with more in them than words: other columns, digits and jamo."""

import json
import re
from pathlib import Path

import pytest

from wordsieve import FileError, Game, RowError, load_lexicon, load_tree, save_tree, verify
from wordsieve.proofs.tree import Node, Tree
from wordsieve.words import bundled

FIXTURES = Path(__file__).parent.parent / "fixtures"
THREE = ("about", "there", "house")
MANY = bundled.answers_of("classic")[:60]
SUMS = ("48-32=16", "9*8-7=65", "12+35=47", "108/9=12", "10+10=20", "12-10=02")


def lines(form, words=MANY):
    return "".join(form.format(i=i, j=i * 3, w=w) + "\n" for i, w in enumerate(words, 1))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"level": "basic", "word": word} for word in THREE]),
        json.dumps([{"lemma": word[::-1], "word": word, "tags": ["noun"]} for word in THREE]),
        json.dumps(dict.fromkeys(THREE, 1)),
        json.dumps({"meta": {"by": "me"}, "words": THREE}),
        "1. about\n2. there\n4. house\n",
        "1) about\n2) there\n4) house\n",
        *(
            "".join(f"{label.format(n)}{word}\n" for n, word in zip(ranks, THREE, strict=True))
            for label in ("({}) ", "[{}] ", "{})", "({})\t", "{}.")
            for ranks in [(2, 7, 31), (310, 2, 7)]
        ),
        "1 about\n2 there\n3 house\n",
        "1: about\n2: there\n3: house\n",
        "1 - about\n2 - there\n3 - house\n",
        "about,2\nthere,3\nhouse,1\n",
        "n,word\n1,about\n2,there\n3,house\n",
        "word,rank\nabout,90\nthere,7\nhouse,2\n",
        "Early picks\n1. about\n2. there\n3. house\n",
        "Early picks\n\nabout\nthere\nhouse\n",
        "Early picks, first draft\n\nwords\nabout\nthere\nhouse\n",
        "Daily words\nabout there house\n",
        "about,,\n,,\nthere,,\nhouse,,\n",
        ";about\n;there\n;house\n",
        "#1 about\n#2 there\n#4 house\n",
        "ABOUT 0 06/19/21\nTHERE 1 06/20/21\nHOUSE 2 06/21/21\n",
        "ABOUT 9 06/28/21\nTHERE 8 06/27/21\nHOUSE 7 06/26/21\n",
        "Jun 19 2021 Day 0 ABOUT\nJun 20 2021 Day 1 THERE\nJun 21 2021 Day 2 HOUSE\n",
        "word,length\nabout,5\nthere,5\nhouse,5\n",
        "| level | word |\n|---|---|\n| basic | about |\n| basic | there |\n| hard | house |\n",
        '```json\n["about", "there", "house"]\n```\n',
        "3\n\tTheir licence says\n\tterms\nabout/S\nthere\nhouse/SM\n",
    ],
)
def test_only_the_words_are_read_and_they_weigh_the_same(write, content):
    read = load_lexicon(write(content))
    assert (read.answers, read.uniform) == (THREE, True)


@pytest.mark.parametrize("form", ["{i} {w}", "{w},{i}", "{j}. {w}", "{w}\t5"])
def test_line_numbers_and_lengths_are_not_counts(write, form):
    read = load_lexicon(write(lines(form)))
    assert (read.answers, read.uniform) == (MANY, True)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(
            [{"word": w, "length": 5, "count": n} for w, n in zip(THREE, (6, 3, 1), strict=True)]
        ),
        "word,definition,count\nabout,near,4\nabout,around,2\nthere,yonder,3\nhouse,abode,1\n",
        "lemma,word,count\naboot,about,6\nthere,there,3\nhomes,house,1\n",
        "word,letter count,frequency\nabout,5,6\nthere,5,3\nhouse,5,1\n",
        "\tword\tcount\n0\tabout\t6\n1\tthere\t3\n2\thouse\t1\n",
        '"word" "count"\n"1" "about" 6\n"2" "there" 3\n"3" "house" 1\n',
        "Top 3 words\nabout 6\nthere 3\nhouse 1\n",
        "word,length,count\nabout,5,600\nthere,5,300\nhouse,5,100\n",
        'note,word,length,count\n"a, b",about,5,600\n,there,5,300\n,house,5,100\n',
        "about,5,180\nthere,5,90\nhouse,5,30\n",
        "rank,word,count\n1,about,6,000\n2,there,3,000\n3,house,1,000\n",
        "about 5 6\nthere 5 3\nhouse 5 1\n",
        "sana;määrä\nabout;6\nthere;3\nhouse;1\n",
        "Daily words\nabout 600\nthere 300\nhouse 100\n",
        "word,n\nabout,6\nthere,3\nhouse,1\n",
        "word;frequency\nabout;1,500\nthere;0,750\nhouse;0,250\n",
        "word\tcount\nabout\t6.750,0\nthere\t3.375\nhouse\t1.125\n",
        "word;count\nabout;6,750\nthere;3,375\nhouse;1,125\n",
        "Word,Count\nAbout,6\nThere,3\nHouse,1\nTotal,10\n",
        "about:6\nthere:3\nhouse:1\n",
        "about = 6\nthere = 3\nhouse = 1\n",
        '[["about", 6], ["there", 3], ["house", 1]]',
        '"\t9\nabout\t6\nthere\t3\nhouse\t1\n',
        "about (6)\nthere (3)\nhouse (1)\n",
    ],
)
def test_the_counts_are_found(write, content):
    read = load_lexicon(write(content))
    assert read.answers == THREE
    assert read.weights == pytest.approx([0.6, 0.3, 0.1])


def test_counts_may_rise_under_a_header_or_in_an_object(write):
    for content in ("count,word\n1,about\n3,there\n6,house", '{"about":1, "there":3, "house":6}'):
        assert load_lexicon(write(content)).weights == pytest.approx([0.1, 0.3, 0.6])


def test_an_object_whose_counts_rise_gets_a_notice(write):
    assert "as ranks do" in load_lexicon(write('{"about":1, "there":2, "house":3}')).notices[0]
    assert not load_lexicon(write('{"about":3, "there":6, "house":1}')).notices


def test_total_is_a_word_unless_its_count_is_the_sum(write):
    assert "total" in load_lexicon(write("word,count\nabout,6\nthere,3\ntotal,1\n")).answers


def test_unnamed_numbers_in_no_order_are_counts_with_a_notice(write):
    read = load_lexicon(write("about,3\nthere,6\nhouse,1\n"))
    assert read.weights == pytest.approx([0.3, 0.6, 0.1])
    assert "took column 2 as counts" in read.notices[0]


def test_numbers_of_mixed_lengths_are_words_if_a_length_is_given(write):
    assert load_lexicon(write("101\n1009\n10007\n10009\n"), length=5).answers == ("10007", "10009")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((FIXTURES / "nested-targets.json").read_text(), "no column of words"),
        ((FIXTURES / "counts.ts").read_text(), "program's source"),
        ("export const WORDS: string[] = [\n  'about',\n  'there',\n  'house',\n]", "source"),
        ('WORDS = """\nabout\nthere\nhouse\n""".split()', "source"),
        ('words("about", "there");\nif (ready) {\nstart()\n}', "source"),
        ('// mine\n["about", "there", "house"]', "source"),
        ("var w = [\n" + lines("{{word: '{w}', count: {j}}},") + "]", "source"),
        ("There is a house about three miles away,\nwhich never shows a light.", "prose"),
        ("Often, there is a house, which never shows a light.", "prose"),
        (lines("basic,{w}"), "no header"),
        (lines("{w},a thing"), "no header"),
        (lines("{j} {w}"), "rising numbers in column 1"),
        (lines("{w}\t{j}"), "rising numbers in column 2"),
        ("<ul>\n<li>\nabout\n</li>\n<li>\nthere\n</li>\n</ul>", "mostly not words"),
        ('{"about": {"count": 6}, "there": {"count": 3}}', "nested data"),
        ('{"name": "react", "files": ["index", "build"]}', "nested data"),
        ("['about', 'there']", "not valid JSON"),
        ('[{"word": "crane"}\n {"word": "slate"}]', "not valid JSON.*line 2 column 2"),
        ("count\n19000\n1234\n5500\n310\n", "numbers of mixed lengths"),
        ("word,count\n,12345\n,23456\n", "no words"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_word_file_is_refused_with_an_example(run, write, content, cause):
    ran = run("filter --words", write(content))
    assert (ran.code, ran.out) == (2, "")
    assert re.search(f"{cause}.* A word file has a word on each line", ran.err)


def test_two_columns_of_words_need_a_header(write):
    with pytest.raises(FileError, match=r"columns 1 and 2\. Give it a header, with 'word'"):
        load_lexicon(write("crane,crank,6\nslate,slant,3\n"))


@pytest.mark.parametrize(
    "filler", ["\r" * 100_000, "zesty," + "9" * 50_000 + "x", '"' + "[ #" * 30_000, "1 " * 50_000]
)
def test_long_runs_of_rubbish_are_passed_over(write, filler):
    """Each of these takes minutes where a pattern backtracks."""
    read = load_lexicon(write(f"about,6\nthere,3\n{filler} \nhouse,1\n"))
    assert set(THREE) <= set(read.answers) <= {*THREE, "zesty"}


def test_a_pile_of_accents_is_no_word(write):
    pile = "a" + "\u0301\u0316" * 200_000
    assert load_lexicon(write(f"about\nthere\n{pile}\nhouse\n")).answers == THREE
    with pytest.raises(RowError):
        Game(THREE).play(f"{pile}:BYBBY")


def test_korean_has_a_tile_for_each_jamo(write, run):
    path = write("가닥\n가락\n각도\n사랑\n학교생활\n")
    read = load_lexicon(path, language="ko")
    assert (read.length, read.answers[0]) == (5, "ㄱㅏㄷㅏㄱ")
    ran = run("filter 가닥:GGYBY --language ko --json --words", path)
    assert ran.json["words"] == ["ㄱㅏㄱㄷㅗ"]


@pytest.mark.parametrize("words", [SUMS, ("10007", "12953", "10211", "99991", "48733", "20011")])
@pytest.mark.parametrize(
    "save",
    [
        "\n".join,
        ", ".join,
        json.dumps,
        lambda words: "".join(f"{a} {b}\n" for a, b in zip(words[::2], words[1::2], strict=True)),
        lambda words: lines("{i},{w}", words),
        lambda words: "word,kind\n" + lines("{w},odd", words),
    ],
)
def test_words_may_be_digits_and_signs(write, words, save):
    read = load_lexicon(write(save(words)))
    assert (read.answers, read.uniform) == (words, True)


def test_digits_may_have_counts_and_stray_numbers_are_not_words(write):
    for header in ("", "prime,count\n"):
        read = load_lexicon(write(header + "10007,60\n10009,3\n10037,30\n10039,7\n"))
        assert read.weights == pytest.approx([0.6, 0.03, 0.3, 0.07])
    assert load_lexicon(write("about\n12345\nthere\nhouse\n")).answers == THREE
    assert load_lexicon(write("about 98765\nthere 23456\nhouse 12345\n")).answers == THREE


def test_primes_are_built_in(run):
    primes = load_lexicon("primes").answers
    assert (len(primes), primes[0], primes[-1]) == (8363, "10007", "99991")
    assert all(int(prime) % factor for prime in primes[::50] for factor in range(2, 317))
    for row in ("12953:01001", "12953=BYBBY", "12953 -y--y"):
        found = run(f"filter --words primes --json {row}").json["words"]
        assert found == list(Game("primes").play("12953", "BYBBY").candidates)
        assert "38287" in found
    with pytest.raises(RowError, match="made of digits"):
        Game("primes").play("crane:BYBBY")
    with pytest.raises(RowError, match="--words primes"):
        Game("classic").play("12953:BYBBY")


@pytest.mark.parametrize(
    "row",
    ["48-32=16:YBBGYGYB", "48-32=16=10021210", "48−32=16 YBBGYGYB", "48-32=16:🟪⬛⬛🟩🟪🟩🟪⬛"],
)
def test_rows_of_sums_and_their_regular_expression(write, run, row):
    found = run(f"filter {row} --json --words", write("\n".join(SUMS))).json
    assert found["words"] == [s for s in SUMS if re.match(found["regex"], s)] == ["12+35=47"]


def test_stated_knowledge_of_signs(write, run):
    ran = run("filter --exact ..-..=.. --count 1=2 --json --words", write("\n".join(SUMS)))
    assert ran.json["words"] == ["12-10=02"]


@pytest.mark.parametrize("suffix", [".json", ".txt", ".csv"])
def test_trees_of_sums(tmp_path, suffix):
    game = Game(["1+2=3", "9-3=6"])
    tree = Tree(game, Node("1+2=3", {"BBBGY": Node("9-3=6")}))
    save_tree(tree, tmp_path / f"tree{suffix}")
    loaded = load_tree(tmp_path / f"tree{suffix}", None if suffix == ".json" else game)
    assert (loaded.root, verify(loaded).valid) == (tree.root, True)


def test_the_assistant_tells_digits_from_tiles(run):
    typed = "12953\n01001\nundo\n12021:00000\nundo\n10211\n22222\n"
    ran = run("--words primes --strategy entropy", stdin=typed)
    assert "Solved in 1" in ran.out
    assert "but 10 tiles" not in ran.err
