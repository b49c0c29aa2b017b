"""Finding the games in a chat, in bare share texts, and in what the New York Times saves."""
