"""A position as an immutable value, the options that start one, and the hosts that answer it."""
