"""The word sets that follow from a rule: Primel's primes and Nerdle's equations."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

_FIRST, _END = 10_000, 100_000
# A fraction on the left side is at least 1/9999 from a whole number, so floats cannot mislead.
_ROUNDING = 1e-9


def five_digit_primes() -> tuple[str, ...]:
    """Every prime of five digits, in order, by the sieve of Eratosthenes."""
    composite = bytearray(_END)
    for factor in range(2, math.isqrt(_END) + 1):
        composite[factor * factor :: factor] = b"\1" * len(range(factor * factor, _END, factor))
    return tuple(str(number) for number in range(_FIRST, _END) if not composite[number])


def equations(length: int) -> tuple[str, ...]:
    """Nerdle's answers of some length, in order.

    The left side joins whole numbers from 1 up by + - * /, with the usual precedence, and may pass
    through fractions. The right side is one whole number from 0 up. None has a leading zero.
    """
    found: list[str] = []
    for count in range(2, length // 2):
        for digits in product(range(1, length), repeat=count):
            if (right := length - sum(digits) - count) > 0:
                for signs in product("+-*/", repeat=count - 1):
                    found += _true_equations(digits, signs, right)
    return tuple(sorted(found))


def _true_equations(digits: tuple[int, ...], signs: tuple[str, ...], right: int) -> Iterator[str]:
    """Those with some signs, numbers of so many digits on the left, and so many on the right."""
    numbers = np.ix_(*(np.arange(10 ** (count - 1), 10**count) for count in digits))
    total, term = np.zeros(1), numbers[0]
    for sign, number in zip(signs, numbers[1:], strict=True):
        if sign in "+-":
            total, term = total + term, number if sign == "+" else -number
        else:
            term = term * number if sign == "*" else term / number
    whole = np.rint(total + term)
    least = 10 ** (right - 1) if right > 1 else 0
    holds = (abs(total + term - whole) < _ROUNDING) & (least <= whole) & (whole < 10**right)
    columns = (
        np.broadcast_to(n, holds.shape)[holds].astype(int).tolist() for n in (*numbers, whole)
    )
    return map(("{}" + "{}".join([*signs, "=", ""])).format, *columns)
