"""Drives the engine's searches: a board goes in, and a proof is cut into resumable units."""
