"""A lexicon, and where one comes from: bundled, a file, or a language."""
