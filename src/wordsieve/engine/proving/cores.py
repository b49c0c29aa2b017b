"""Cores: the words of one family that a part holds. They settle a tight limit in hard mode.

A tree for a part is a tree for its core, with the same guesses legal. So if a core has no tree,
then nor has its part. A core is small, and after most guesses it is one that the memo knows.
"""

from wordsieve.engine.jit import as_int, helper
from wordsieve.engine.proving.costs import IMPOSSIBLE, weigh
from wordsieve.engine.proving.families import MOST_MEMBERS, Families, mark_held
from wordsieve.engine.proving.gains import Search
from wordsieve.engine.proving.memo import EXACT, UNSEEN, recall, set_pool_key
from wordsieve.engine.simd import Array, lowest_bit
from wordsieve.engine.stack import NORMAL

_MOST_CORES = 32
SPARE_SLOTS = _MOST_CORES * MOST_MEMBERS
"""The room that a level of the stack needs after its members."""
HOPELESS = -1


@helper
def list_cores(
    search: Search, families: Families, held: Array, level: int, word: Array, parts: int
) -> int:
    """Write the cores that may have no tree as groups after a guess's parts, at the next level.

    Returns how many they are, or HOPELESS if one is known to have none. `held` is zeroed scratch.
    Normal mode lists none, since there the families' own tables tell as much.
    """
    stack, below = search.stack, level + 1
    members = stack.members[below]
    cores, free, hopeless = 0, len(members) - SPARE_SLOTS, False
    for at in range(0 if stack.mode == NORMAL else parts):
        part = stack.groups[below, at]
        if part.count <= part.depth or hopeless:  # each word can have a guess of its own
            break
        if part.state == EXACT:
            continue
        set_pool_key(search.memo, stack.mode, below, word, part.code)
        mark_held(families, held, members[part.start : part.start + part.count])
        for family in range(1, len(held)):
            subset, size = as_int(held[family]), 0
            held[family] = 0
            while subset and cores < _MOST_CORES:
                members[free + size] = families.words[family, lowest_bit(subset)]
                subset, size = subset & subset - 1, size + 1
            if size > part.depth:
                core = stack.groups[below, parts + cores]
                core.start, core.count, core.code, core.state = free, size, part.code, UNSEEN
                weigh(search.goal, stack.members, below, core)
                recall(search.memo, stack, below, core, core.depth)
                hopeless |= core.bound >= IMPOSSIBLE
                if core.state != EXACT:
                    cores, free = cores + 1, free + size
    return HOPELESS if hopeless else cores
