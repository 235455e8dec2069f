"""Start guessbot: `python bot.py --help` lists what it can do."""

from guessbot.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
