"""The rules of the game in plain Python: letters, tiles, hard mode, and how rows are written."""
