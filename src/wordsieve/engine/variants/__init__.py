"""The searches for several boards, and against Absurdle's host."""
