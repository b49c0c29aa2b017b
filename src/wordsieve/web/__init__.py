"""The page, the API behind it, and the two ways to deliver them: a server and a static site."""
