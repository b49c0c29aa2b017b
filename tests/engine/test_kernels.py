import math
import random

import naive
import numpy as np
import pytest

from wordsieve import load_lexicon, score
from wordsieve.engine.exact.solver import Tables
from wordsieve.engine.feedback import tile_table, tiles_against
from wordsieve.engine.measures import measure
from wordsieve.rules.tiles import groups

LARGE_ALPHABET = [chr(0x4E00 + at) for at in range(400)]


@pytest.mark.parametrize("length", range(3, 11))
@pytest.mark.parametrize("alphabet", ["acd", "acdefhijklñß", LARGE_ALPHABET], ids=len)
def test_the_kernel_equals_the_reference(length, alphabet):
    draws = random.Random(length)
    lexicon = load_lexicon(["".join(draws.choices(alphabet, k=length)) for _ in range(150)])
    words = lexicon.guesses
    expected = [[naive.to_code(score(guess, answer)) for guess in words] for answer in words[:40]]
    assert tile_table(lexicon.codes, lexicon.codes[:, :40])[:, : len(words)].tolist() == expected
    for guess in (words[0], "z" * (length - 1) + words[0][0]):
        codes = tiles_against(lexicon.encode(guess), lexicon.codes)
        assert codes.tolist() == [naive.to_code(score(guess, answer)) for answer in words]


@pytest.mark.parametrize("length", [3, 5, 7, 10])
def test_measures_equal_their_definitions(length):
    draws = random.Random(length)
    words = naive.random_words(draws, 90, length)
    lexicon = load_lexicon({word: draws.random() ** 4 for word in words[:70]}, guesses=words)
    weight = dict(zip(lexicon.answers, lexicon.weights, strict=True))
    found = measure(lexicon.codes, lexicon.codes[:, :70], lexicon.weights)
    for at, guess in enumerate(lexicon.guesses):
        parts = [[weight[w] for w in part] for part in groups(guess, lexicon.answers).values()]
        assert [column[at] for column in found] == pytest.approx(
            [
                -sum(sum(part) * math.log2(sum(part)) for part in parts),
                sum(sum(part) * len(part) for part in parts),
                max(map(len, parts)),
                max(map(sum, parts)),
                sum(map(max, parts)),
                weight.get(guess, 0),
            ]
        )


@pytest.mark.parametrize(
    ("length", "count"), [(5, 1), (5, 7), (5, 79), (5, 300), (3, 60), (6, 300)]
)
def test_both_ways_of_counting_groups(length, count):
    words = naive.random_words(random.Random(count), count + 20, length)
    lexicon = load_lexicon(words[:count], guesses=words)
    gains = Tables(lexicon.codes, count, mode=0, limit=None).gains
    answers = lexicon.answers
    assert gains.tolist() == [len(groups(w, answers)) + (w in answers) for w in lexicon.guesses]


def test_renumbering_keeps_every_guess_s_groups(classic):
    lexicon = classic.lexicon
    position = Tables(lexicon.codes[:, :900], 700, mode=0, limit=None)
    table, plain = position.table.rows, tile_table(position.guesses, position.answers)
    assert table.max() < plain.max()
    for slot in range(0, 900, 37):
        pairs = set(zip(plain[:, slot], table[:, slot], strict=True))
        assert len(pairs) == len(set(plain[:, slot])) == len(set(table[:, slot]))
        assert table[:, slot].max() <= position.gains[position.order[slot]]
        assert np.array_equal(plain[:, slot] == 0, table[:, slot] == 0)


@pytest.mark.long
def test_damaged_or_unwritable_caches_change_nothing(spawn, tmp_path):
    def advice(home):
        line = "suggest salet:BYBBY --words classic --strategy entropy --json"
        return spawn(line, env={"WORDSIEVE_HOME": str(home)}).communicate()

    first, notice = advice(tmp_path)
    assert "Compiling" in notice
    assert advice(tmp_path) == (first, "")
    for kernel in (tmp_path / "cache" / "compiled").iterdir():
        content = bytearray(kernel.read_bytes())
        content[len(content) // 2] ^= 1
        kernel.write_bytes(content)
    assert advice(tmp_path) == (first, notice)
    (tmp_path / "file").touch()
    assert advice(tmp_path / "file" / "home") == (first, notice)


@pytest.mark.long
def test_the_search_gives_the_same_total_without_wide_vectors(spawn):
    line = "optimize salet:BBBBB --words classic --json"
    out, _ = spawn(line, env={"NUMBA_CPU_NAME": "generic"}).communicate()
    assert '"total": 609' in out
