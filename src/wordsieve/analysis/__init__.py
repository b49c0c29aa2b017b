"""Advice, typo diagnosis, reviews, benchmarks and decision trees. Results are immutable."""
