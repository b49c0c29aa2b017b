"""The words of Primel."""

import math

_FIRST, _END = 10_000, 100_000


def five_digit_primes() -> tuple[str, ...]:
    """Every prime of five digits, in order, by the sieve of Eratosthenes."""
    composite = bytearray(_END)
    for factor in range(2, math.isqrt(_END) + 1):
        composite[factor * factor :: factor] = b"\1" * len(range(factor * factor, _END, factor))
    return tuple(str(number) for number in range(_FIRST, _END) if not composite[number])
