"""Guess-the-number for Discord.

The public Python surface is `guessbot.__version__` and `guessbot.cli.main`. All else is internal.
"""

__version__ = "1.3.0"
