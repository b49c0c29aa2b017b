"""Decision trees, the search that proves one optimal, and certificates of that."""
