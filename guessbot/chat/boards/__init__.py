"""What the bot posts by itself: boards and results, and the timer behind them."""
