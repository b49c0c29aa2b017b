"""The static site: the page with the same Python and kernels, built into a folder of files.

`browser` holds the Python that runs only inside Pyodide, and `static` the scripts around it.
"""
