"""The local server: the page's files, and the API's routes over HTTP."""
