"""The journal of finished games: one's own, and those of a group's chat."""
