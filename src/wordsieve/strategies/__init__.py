"""A strategy is a callable from a position to its guesses, best first."""
