"""Discord. Each feature has its commands, buttons and cards, on top of `core`."""
