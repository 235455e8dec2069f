"""Running the bot: start-up and shutdown, the first run, checks, metrics and the demo."""
