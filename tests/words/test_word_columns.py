"""Word files with more in them than words: other columns, code, digits and jamo."""

import json
import re

import pytest

from wordsieve import FileError, Game, RowError, load_lexicon, load_tree, save_tree, verify
from wordsieve.trees.tree import Node, Tree
from wordsieve.words import bundled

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
        json.dumps({word: {"meaning": "a thing"} for word in THREE}),
        json.dumps(dict.fromkeys(THREE, 1)),
        json.dumps({"meta": {"by": "me"}, "words": THREE}),
        "1. about\n2. there\n4. house\n",
        "1) about\n2) there\n4) house\n",
        *(
            "".join(f"{label.format(n)}{word}\n" for n, word in zip(ranks, THREE, strict=True))
            for label in ("({}) ", "[{}] ", "{})", "({})\t", "{}.")
            for ranks in [(2, 7, 31), (310, 2, 7)]
        ),
        "2 about\n7 there\n31 house\n",
        "2: about\n7: there\n31: house\n",
        "2 - about\n7 - there\n31 - house\n",
        'keys = ["q", "w", "e", "r", "t", "y", "enter"];\nwords = "about there house".split(" ");',
        'const keys = ["enter", "z", "x"], words = `about\nthere\nhouse\n`.trim().split("\\n");',
        'k = ["enter", "back"]; w = ("about " +\n "there " + "house").split(" ");',
        "const keys = ['q', 'Enter']; const w = 'about,there,house'.split(',')",
        "const words = [`about`, `there`, `house`];",
        "{'about', 'there', 'house'}",
        'WORDS = """\nabout there\nhouse\n""".split()',
        "const words = [{word: 'about', /* a preposition */}, {word: \"there\"}, {word: 'house'}];",
        "#1 about\n#2 there\n#4 house\n",
        "ABOUT 0 06/19/21\nTHERE 1 06/20/21\nHOUSE 7 06/26/21\n",
        "ABOUT 9 06/28/21\nTHERE 8 06/27/21\nHOUSE 7 06/26/21\n",
        "Jun 19 2021 Day 0 ABOUT\nJun 20 2021 Day 1 THERE\nJun 21 2021 Day 2 HOUSE\n",
        "word,length\nabout,5\nthere,5\nhouse,5\n",
        "about,concerning a thing\nthere,in that place\nhouse,a large building\n",
        "about - concerning a thing\nthere - in that place\nhouse - a large building\n",
        "| level | word |\n|---|---|\n| basic | about |\n| basic | there |\n| hard | house |\n",
        'const words = ["about","there","house"];\nexport default words;\n',
        "// mine\nexport const WORDS: string[] = [\n  'about', // first\n  'there',\n  'house',\n]",
        'import os\n\nWORDS = ("about", "there", "house")\nprint(WORDS)\n',
        'class Lists { static String[] words = {"about", "there", "house"}; }',
        "const words = [{word: 'about'}, {word: 'there'}, {word: 'house'},];",
        '["about", "there", "house",]',
        '[{"word": "about"}, {"word": "there"}, {"word": "house"},]',
        '```json\n["about", "there", "house"]\n```\n',
        "3\n\tTheir licence says\n\tterms\nabout/S\nthere\nhouse/SM\n",
    ],
)
def test_only_the_words_are_read_and_they_weigh_the_same(write, content):
    read = load_lexicon(write(content))
    assert (read.answers, read.uniform) == (THREE, True)


@pytest.mark.parametrize("form", ["{j} {w}", "{w},{i}", "basic,{w}", "{w}\t{w}s and more"])
def test_evidence_in_a_longer_file(write, form):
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
        "{'about': 6, 'there': 3, 'house': 1}",
        "{about: 6, // the commonest\n there: 3, 'house': 1,}",
        '"\t9\nabout\t6\nthere\t3\nhouse\t1\n',
        "about (6)\nthere (3)\nhouse (1)\n",
        '{"about": {"count": 6}, "there": {"count": 3}, "house": {"count": 1}}',
    ],
)
def test_the_counts_are_found(write, content):
    read = load_lexicon(write(content))
    assert read.answers == THREE
    assert read.weights == pytest.approx([0.6, 0.3, 0.1])


@pytest.mark.parametrize("size", [3, 60])
def test_counts_may_rise_before_their_words(write, size):
    counts = [10**6 // rank for rank in range(size, 0, -1)]
    read = load_lexicon(write("".join(f"{n} {w}\n" for n, w in zip(counts, MANY, strict=False))))
    assert read.weights * sum(counts) == pytest.approx(counts)
    assert "counts from column 1" in read.notices[0]


@pytest.mark.parametrize("content", ["101\n1009\n10007\n10009\n", "word\n10007\n1009\n10009\n101"])
def test_numbers_of_mixed_lengths_are_words_if_they_rise_or_are_so_headed(write, content):
    assert load_lexicon(write(content)).answers == ("10007", "10009")


def test_a_choice_of_columns_gets_a_notice(write):
    (notice,) = load_lexicon(write("lemma,word,count\ncrane,crank,6\nslate,slant,3\n")).notices
    assert "took words from column 'word', counts from column 'count'" in notice


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("crane,crank,6\nslate,slant,3\n", "columns 1 and 2. Head the one to use with 'word'"),
        ('[{"word": "crane"}\n {"word": "slate"}]', "not valid JSON.*line 2 column 2"),
        ('["crane", "sla', "not valid JSON"),
        ('keys = ["q", "w", "e", "enter"]; words = fetch("words.txt");', "no words"),
        ('KEYS = ["enter", "delete"]\nWORDS = %w[about there house]', "no words"),
        ("count\n12345\n23456\n34567\n", "counts but no words"),
        ("120456\n89193\n79435\n71529\n60113\n51002\n", "counts but no words"),
        ("[512, 89193, 7943, 71529]", "counts but no words"),
        ("word,count\n,12345\n,23456\n", "no words"),
    ],
)
def test_a_doubt_is_named(write, content, message):
    with pytest.raises(FileError, match=message):
        load_lexicon(write(content))


def test_a_minified_script_gives_its_long_arrays_alone(write):
    first, second = (json.dumps(part, separators=",:") for part in (MANY[:25], MANY[25:]))
    code = f'!function(e){{const state=["click","error"];var La={first},Ta={second},Ia="there";'
    read = load_lexicon(write(code + 'throw new Error("which words")}(window);'))
    assert read.answers == MANY
    assert "2 arrays" in read.notices[0]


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
    assert load_lexicon(write("about 12345\nthere 23456\nhouse 98765\n")).answers == THREE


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
