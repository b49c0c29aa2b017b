"""What both searches keep for each level of the tree: the groups, and the legal guesses.

Level 0 is the position searched, and level k follows k more guesses. A group at some level is a
run of `members[level]`, and splitting it writes its subgroups at the next level.
"""

from typing import Any, NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper
from wordsieve.engine.counting import SPARE_ROWS
from wordsieve.engine.feedback import GREEN, GREY, WIN, score_into, tiles
from wordsieve.engine.simd import (
    WIDTH,
    Array,
    Lanes,
    allocate,
    bitmask,
    fill,
    in_lanes,
    lane_numbers,
    load,
    lowest_bit,
    round_up,
    store,
)

NORMAL, HARD, STRICT = 0, 1, 2
ANY_GUESS = as_int(-1)

MAX_LEVELS = 200
"""The depth that stands for "no limit"."""

# Up to so many groups are sorted in one pass, since the first to appear tend to be the large ones.
_LEAST_RUN = 64

GROUP = np.dtype(
    [
        ("start", np.int64),
        ("count", np.int64),
        ("code", np.int64),
        # The exact search's notes on the group.
        ("depth", np.int64),  # the guesses left
        ("weight", np.int64),
        ("heaviest", np.int64),
        ("bound", np.int64),
        ("risen", np.int64),  # roughly how far searching has raised the bound that counting gave
        ("state", np.int64),
        ("key_low", np.uint64),
        ("key_high", np.uint64),
    ]
)
GroupRecord = Any


class Stack(NamedTuple):
    """One thread's working arrays."""

    mode: int
    guesses: Array
    """[place, guess]: the guesses that are legal at level 0."""
    answers: Array
    """[place, answer]"""
    groups: Array
    """[level, group], largest first"""
    members: Array
    """[level, slot]: answers, group by group, each group in the answers' order."""
    spelt: Array
    """[level, place, member]: the letters of the group that is being searched."""
    pool: Array
    """[level, place, slot]: the letters of the legal guesses. Normal mode has one level."""
    pool_guesses: Array
    """[level, slot]: which guesses those are."""
    pool_sizes: Array
    rows: Array
    """[member, lane]: tiles, for the counters."""
    codes: Array
    """[member]: tiles, while a group is split."""
    sizes: Array
    """[code]: zero between splits."""
    order: Array


def new_stack(guesses: Array, answers: Array, mode: int, levels: int, spare: int = 0) -> Stack:
    """A stack whose level 0 holds all the answers as one group.

    Each level has room for `spare` more groups and members.
    """
    (length, count), size = answers.shape, guesses.shape[1]
    most_groups = min(count, 3**length)
    pool_levels = 1 if mode == NORMAL else levels
    stack = Stack(
        mode=int(mode),
        guesses=in_lanes(guesses),
        answers=in_lanes(answers),
        groups=np.zeros((levels, most_groups + spare), dtype=GROUP),
        members=np.zeros((levels, count + spare), dtype=np.uint32),
        spelt=allocate((levels, length, round_up(count)), answers.dtype),
        pool=allocate((pool_levels, length, round_up(size)), answers.dtype),
        pool_guesses=np.zeros((pool_levels, size), dtype=np.uint32),
        pool_sizes=np.full(pool_levels, size, dtype=np.int64),
        rows=allocate((count + SPARE_ROWS, WIDTH), answers.dtype),
        codes=allocate((round_up(count),), answers.dtype),
        sizes=np.zeros(3**length, dtype=np.int64),
        order=np.zeros(most_groups + 1, dtype=np.int64),
    )
    stack.groups[0, 0]["count"] = count
    stack.members[0, :count] = np.arange(count)
    stack.pool[0] = stack.guesses
    stack.pool_guesses[0] = np.arange(size)
    return stack


@helper
def pool_level(stack: Stack, level: int) -> int:
    """The level of the pool that holds this level's legal guesses."""
    return 0 if stack.mode == NORMAL else level


@helper
def in_use(words: Array, count: int) -> Lanes:
    """1 in the first `count` lanes, to mask the padding after a list's last word."""
    return (count if count < WIDTH else WIDTH) > lane_numbers(words)


@helper
def spell(stack: Stack, level: int, group: GroupRecord) -> None:
    """Copy the letters of a group's members into `spelt`."""
    for place in range(len(stack.answers)):
        for slot in range(group.count):
            member = stack.members[level, np.uintp(group.start + slot)]
            stack.spelt[level, place, slot] = stack.answers[place, member]


@helper
def score_rows(stack: Stack, level: int, count: int, guesses: Array, start: int) -> None:
    """Fill `rows` with the tiles that 64 guesses get from the first `count` words in `spelt`."""
    for slot in range(count):
        store(stack.rows, (slot, 0), tiles(guesses, stack.spelt[level, :, slot], start))


@helper
def tally(stack: Stack, level: int, group: GroupRecord, guess: Array) -> int:
    """Begin a split: find each member's code and each code's size, and list the codes in `order`.

    Returns how many groups there are, less the win. `deal` ends the split, or `forget`.
    """
    codes, sizes, order = stack.codes, stack.sizes, stack.order
    score_into(codes, guess, stack.spelt[level], group.count)
    found = 0
    for slot in range(group.count):
        code = codes[slot]
        order[np.uintp(found)] = code
        found += (sizes[code] == 0) & (code != WIN)
        sizes[code] += 1
    return found


@helper
def forget(stack: Stack, found: int) -> None:
    """Clear a tally."""
    for index in range(found):
        stack.sizes[np.uintp(stack.order[index])] = 0
    stack.sizes[WIN] = 0


@helper
def split(stack: Stack, level: int, group: GroupRecord, guess: Array) -> int:
    """Write the groups that a guess makes at the next level, less the win. Returns how many."""
    found = tally(stack, level, group, guess)
    deal(stack, level, group, found)
    return found


@helper
def _sort_by_size(codes: Array, sizes: Array) -> None:
    """Put the largest first, by Shell's sort."""
    gap = as_int(1)
    while gap * _LEAST_RUN < len(codes):
        gap = 3 * gap + 1
    while gap:
        for index in range(gap, len(codes)):
            code, at = np.uintp(codes[np.uintp(index)]), index
            while at >= gap and sizes[np.uintp(codes[np.uintp(at - gap)])] < sizes[code]:
                codes[np.uintp(at)] = codes[np.uintp(at - gap)]
                at -= gap
            codes[np.uintp(at)] = code
        gap //= 3


@helper
def deal(stack: Stack, level: int, group: GroupRecord, found: int) -> None:
    """Write the groups of a tally at the next level."""
    codes, sizes, order = stack.codes, stack.sizes, stack.order
    _sort_by_size(order[:found], sizes)
    # From here on, `sizes` holds the next free slot of each group.
    start = 0
    for index in range(found):
        child, code = stack.groups[level + 1, index], np.uintp(order[index])
        child.start, child.count, child.code = start, sizes[code], code
        sizes[code] = start
        start += child.count
    sizes[WIN] = start
    for slot in range(group.count):
        code = codes[slot]
        member = stack.members[level, np.uintp(group.start + slot)]
        stack.members[level + 1, np.uintp(sizes[code])] = member
        sizes[code] += 1
    forget(stack, found)


@helper
def hard_demands(guess: Array, code: int) -> tuple[int, int]:
    """A bit for each green place, and four bits a place for the copies of its letter shown."""
    greens = copies = 0
    for place in range(len(guess)):
        code, tile = code // 3, code % 3
        greens |= (tile == GREEN) << place
        if tile != GREY:
            first = 0
            while guess[first] != guess[place]:
                first += 1
            copies += 1 << 4 * first
    return greens, copies


@helper
def meets_demands(pool: Array, start: int, guess: Array, greens: int, copies: int) -> Lanes:
    """1 for each of 64 guesses that hard mode allows after a row with some demands."""
    legal = fill(pool, 1)
    for place in range(len(guess)):
        if greens >> place & 1:
            legal &= load(pool, (place, start)) == guess[place]
        needed = copies >> 4 * place & 15
        if needed:
            held = fill(pool, 0)
            for other in range(len(guess)):
                held += load(pool, (other, start)) == guess[place]
            legal &= held > needed - 1
    return legal


@helper
def narrow(stack: Stack, level: int, guess: Array, code: int) -> None:
    """Fill the next level's pool with the guesses that stay legal after a row."""
    if stack.mode == NORMAL:
        return
    pool, size, kept = stack.pool[level], stack.pool_sizes[level], 0
    old, new = stack.pool_guesses[level], stack.pool_guesses[level + 1]
    greens, copies = hard_demands(guess, code)
    for start in range(0, size, WIDTH):
        if stack.mode == STRICT:
            legal = tiles(guess, pool, start) == code
        else:
            legal = meets_demands(pool, start, guess, greens, copies)
        mask = bitmask(legal & in_use(pool, size - start))
        while mask:
            new[np.uintp(kept)] = old[np.uintp(start + lowest_bit(mask))]
            kept, mask = kept + 1, mask & mask - 1
    for place in range(len(guess)):
        letters, copy = stack.guesses[place], stack.pool[level + 1, place]
        for slot in range(kept):
            copy[slot] = letters[new[slot]]
    stack.pool_sizes[level + 1] = kept
