"""Five published solvers, a file for each. docs/strategies.md names the sources."""
