"""Makes machine code of the kernels, keeps it, and calls it."""
