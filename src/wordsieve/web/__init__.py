"""The local server: the page's files, and the service's routes over HTTP."""
