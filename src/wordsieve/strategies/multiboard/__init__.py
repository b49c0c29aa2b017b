"""The strategies for several boards."""
