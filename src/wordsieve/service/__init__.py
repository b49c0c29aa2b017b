"""A request in, a reply out, with no framework: the one front door of the server and the page."""

from wordsieve.service.routing import handle

__all__ = ["handle"]
