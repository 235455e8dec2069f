"""What a program may use. Each is far above what the two tasks need."""

MOST_CHARACTERS = 20_000
MOST_NUMBERS = 1000  # In a guesser's range, not counting 0.
MOST_REPLIES = 200  # In a run by hand.
# In one game:
MOST_MILLISECONDS = 250
MOST_MEGABYTES = 16
MOST_PRINTED = 100_000
MOST_RULED_OUT = 20  # Enough for a guesser that picks at random to get past a repeat.
# In all its games:
MOST_SECONDS = 10
MOST_OVERRUNS = 2  # Each costs the whole of a game's time.
