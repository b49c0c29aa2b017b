"""The Python that runs inside Pyodide, where there is NumPy but no Numba."""
