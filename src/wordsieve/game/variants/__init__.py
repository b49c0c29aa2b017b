"""Positions and hosts of several boards, and of Absurdle."""
