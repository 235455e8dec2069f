"""The first start on a terminal: getting a token, checking it and saving it."""

import asyncio
import re
import tempfile
from getpass import getpass
from pathlib import Path

from guessbot.config import ENV_FILE, BadSetting, clean_token, env_file
from guessbot.hosting import account

STEPS = f"""\
guessbot needs a bot token from Discord:

  1. Open {account.PORTAL} and press New Application.
  2. On its Installation page, tick both User Install and Guild Install.
  3. On its Bot page, press Reset Token and copy the token.
  4. Paste it here. The paste won't show; press Enter after it.

Or just press Enter to try guessbot without Discord.
"""


def ask_for_token() -> str | None:
    """A token that Discord accepts, now saved. None if they would rather go without."""
    print(STEPS + account.stray_file())
    while True:
        try:
            token = clean_token(getpass("Token: "))
            if token is None:
                return None
            name = asyncio.run(account.look_up(token)).name
        except BadSetting:
            print("Discord doesn't accept that token. Copy it again from the Bot page.")
            continue
        if input(f"That is the token of {name}. Use it? [Y/n] ").strip().lower() in (
            "",
            "y",
            "yes",
        ):
            save_token(token)
            print(f"Saved in {ENV_FILE.resolve()}")
            return token


def ask_what_instead() -> str | None:
    """The command to run in place of the bot."""
    choice = input("Type d for the demo in your browser, p to play right here, or Enter to leave: ")
    return {"d": "demo", "p": "play"}.get(choice.strip().lower()[:1])


def save_token(token: str) -> None:
    """Keeps the file's other lines. It is its owner's alone from its first byte."""
    is_token = re.compile(r"(?i)\s*(export\s+)?DISCORD_TOKEN\s*=").match
    others = [line for line in env_file.text_of(ENV_FILE).splitlines() if not is_token(line)]
    try:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=".", delete=False) as file:
            file.write("\n".join([*others, f"DISCORD_TOKEN={token}", ""]))
        try:
            Path(file.name).replace(ENV_FILE)
        finally:
            Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        raise BadSetting(f"Cannot save {ENV_FILE.resolve()}: {error.strerror}.") from error
