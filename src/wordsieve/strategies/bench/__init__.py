"""Plays strategies against many answers, and compares them."""
