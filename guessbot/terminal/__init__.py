"""The games and `guessbot code` at a prompt, with no Discord and no database."""
