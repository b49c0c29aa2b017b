"""The local web page and the JSON API under it: parse, call, render."""
