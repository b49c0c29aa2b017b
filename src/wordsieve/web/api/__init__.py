"""A request in, a reply out, with no framework: the one front door of the server and the page."""

from wordsieve.web.api.routing import handle

__all__ = ["handle"]
