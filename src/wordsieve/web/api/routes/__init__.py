"""The routes, a module for each topic, with their requests and replies."""
