"""What a player gets: advice, hints, corrections and reviews. Results are immutable."""
