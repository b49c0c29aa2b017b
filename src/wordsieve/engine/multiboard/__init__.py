"""Kernels for several boards."""
