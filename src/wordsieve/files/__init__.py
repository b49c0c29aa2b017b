"""Files in general: folders, atomic and versioned writes, caches, text and tables."""
