"""The exact search. Python calls `solver`, `search` is the loop, and the rest bound and prune."""
