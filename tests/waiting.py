"""Polling that ends."""

import time


def tries(seconds=300, pause=0.02):
    """Yields until the loop breaks, and fails the test at a deadline that a busy machine meets."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        yield
        time.sleep(pause)
    raise AssertionError(f"Nothing came within {seconds} seconds.")
