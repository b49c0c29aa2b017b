"""The size of every group that each guess makes, for strategies that score groups themselves."""

import numpy as np

from wordsieve.engine.feedback import WIN, tile_table
from wordsieve.engine.jit import kernel
from wordsieve.engine.simd import Array


@kernel
def _fill_sizes(sizes: Array, table: Array, columns: Array) -> None:
    """`columns` is scratch: each code's column for the present guess, and zero between guesses."""
    for guess in range(len(sizes)):
        used = 0
        for answer in range(len(table)):
            code = table[answer, guess]
            if columns[code] == 0 and code != WIN:
                used += 1
                columns[code] = used
            sizes[guess, columns[code]] += 1
        for answer in range(len(table)):
            columns[table[answer, guess]] = 0


def group_sizes(guesses: Array, answers: Array) -> Array:
    """[guess, group]: the win first, then the other groups as they are met, then zeros."""
    codes = 3 ** len(answers)
    sizes = np.zeros((guesses.shape[1], min(answers.shape[1] + 1, codes)), dtype=np.int64)
    _fill_sizes(sizes, tile_table(guesses, answers), np.zeros(codes, dtype=np.uint32))
    return sizes
