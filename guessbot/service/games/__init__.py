"""A game in any mode: dealing, starting, moving, and the game in a player's hand."""
