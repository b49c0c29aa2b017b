"""The real game: its calendar, its past answers, and each day's weights."""
