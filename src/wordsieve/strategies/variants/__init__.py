"""Strategies for several boards, and for Absurdle."""
