"""The commands that start a game of one's own, and move in it."""
