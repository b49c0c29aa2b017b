"""The page that runs alone: the same Python and kernels, built into a folder of static files.

`browser` holds the Python that runs only inside Pyodide, and `static` the scripts around it.
"""
