"""The first start on a terminal: getting a token, saving it, and setting up the application."""

import asyncio
import re
import signal
import tempfile
from contextlib import suppress
from dataclasses import replace
from getpass import getpass
from pathlib import Path

from guessbot.config import ENV_FILE, BadSetting, Config, clean_token, env_file
from guessbot.hosting import account
from guessbot.hosting.application import PORTAL, Fault

STEPS = f"""\
guessbot needs a bot token from Discord:

  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Paste it here. The paste won't show; press Enter after it.

Or just press Enter to try guessbot without Discord.
"""
CTRL_V = "\x16"  # What Windows' classic console sends to a hidden prompt, in place of a paste.
PASTE_MARKS = re.compile(rf"{CTRL_V}|\x1b\[20[01]~")


def set_up(config: Config) -> Config | None:
    """Settings with a token that Discord accepts. None if they would rather go without."""
    print(STEPS + account.stray_file())
    while token := _ask_for_token():
        config = replace(config, token=token, token_origin=str(ENV_FILE.resolve()))
        try:
            found = asyncio.run(account.look_up(config))
        except account.RejectedToken:
            print("Discord doesn't accept that token. Copy it again from the Bot page.")
            continue
        if _agrees(f"That is the token of {found.name}. Use it?", default=True):
            save_token(token)
            print(f"Saved in {ENV_FILE.resolve()}")
            offer_cures(config, found.faults)
            return config
    return None


def _ask_for_token() -> str | None:
    while True:
        typed = getpass("Token: ")
        pasted = PASTE_MARKS.sub("", typed)
        if CTRL_V in typed and not pasted.strip():
            print("Ctrl+V doesn't paste in this window. Right-click to paste, then press Enter.")
            continue
        with suppress(BadSetting):
            return clean_token(pasted)
        print("That holds a space or a key that no token has. Paste only the token.")


def offer_cures(config: Config, faults: list[Fault]) -> bool:
    """True if the application was changed. Start-up names the click that mends what is left."""
    curable = [fault for fault in faults if fault.cure]
    if not curable:
        return False
    for number in (signal.SIGINT, signal.SIGTERM):  # A start that failed has left its own.
        signal.signal(number, signal.default_int_handler)
    print(
        "\nThe application's settings need changing:", *(f"  - {f.harm}" for f in curable), sep="\n"
    )
    drastic = any(fault.drastic for fault in curable)
    if drastic:
        print("If another program uses this application, the change would cut it off.")
    if _agrees("Change them now?", default=not drastic):
        cures = {name: value for fault in curable for name, value in fault.cure.items()}
        try:
            asyncio.run(account.change(config, cures))
            print("Changed.")
            return True
        except BadSetting as refusal:
            print(refusal)
    return False


def _agrees(question: str, *, default: bool) -> bool:
    answer = input(f"{question} {'[Y/n]' if default else '[y/N]'} ").strip().lower()
    return answer in ("y", "yes") if answer else default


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
