"""Compiled kernels and the searches. Integer arrays go in and out: no strings, no printing.

Words arrive as `Lexicon.codes` holds them, one column a word. Tiles are a number in base three
with green 0, yellow 1 and grey 2, first tile lowest, so a win is zero.

`compile/jit.py` says what a kernel is.
"""
