"""The exact search. `solver` is its face, `exact` its loop, and the rest its bounds and pruning."""
