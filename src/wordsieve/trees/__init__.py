"""Decision trees: their files, the shipped book, and checking them."""
