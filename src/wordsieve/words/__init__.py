"""Word sets: the lexicon, the bundled lists, file readers, and the NYT's history and prior."""
