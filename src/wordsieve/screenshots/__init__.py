"""Reading a board from a screenshot, with NumPy alone."""
