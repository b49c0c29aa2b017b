"""Advice, hints and reviews for several boards, and for Absurdle."""
