"""The commands as they run with --boards or --absurdle."""
