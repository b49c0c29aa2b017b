"""How results look in a terminal, and as charts."""
