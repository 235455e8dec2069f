"""A player's own games, and the moves that every game shares."""
