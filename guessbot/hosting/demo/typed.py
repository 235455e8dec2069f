"""Reading a command that was typed in full, such as `/guess 50` or `/think lies:True`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from guessbot.wording.language import ENGLISH as say

Spec = Mapping[str, Any]  # A command or an option, as the page's picker lists it.


class Mistyped(Exception):
    """Its text says what to type instead."""


def read_command(
    text: str, commands: Sequence[Spec], ids: Mapping[str, int]
) -> tuple[Spec, dict[str, str | bool]]:
    """The command and its options. `ids` has the people and channels, by lower-case name."""
    words = text.strip().removeprefix("/").split()
    lowered = [word.lower() for word in words]
    for command in commands:
        if lowered[: len(command["path"])] == command["path"]:
            return command, _options(command, " ".join(words[len(command["path"]) :]), ids)
    if group := [f"`/{c['invocation']}`" for c in commands if c["path"][:1] == lowered[:1]]:
        raise Mistyped(say("Try one of these: {choices}", choices=", ".join(group)))
    raise Mistyped(say("You have no such command here. Type `/` to see yours."))


def _options(command: Spec, text: str, ids: Mapping[str, int]) -> dict[str, str | bool]:
    specs = {option["name"]: option for option in command["options"]}
    bare, *named = re.split(rf"(?:^| )({'|'.join(specs)}): ?", text) if specs else [text]
    given = dict(zip(named[::2], named[1::2], strict=True))
    # What has no name goes to the required options in turn, or else to the first.
    unnamed = [name for name in specs if name not in given]
    takers = [name for name in unnamed if specs[name]["required"]] or unnamed[:1]
    if bare and (not takers or re.match(r"[a-z]+:\S", bare, re.IGNORECASE)):
        raise _usage(command)
    given |= zip(takers, bare.split(maxsplit=len(takers) - 1), strict=False)
    if any(spec["required"] and not given.get(name) for name, spec in specs.items()):
        raise _usage(command)
    return {name: _value(specs[name], value, ids) for name, value in given.items() if value}


def _value(option: Spec, text: str, ids: Mapping[str, int]) -> str | bool:
    allowed: dict[str, str | bool]
    if option["type"] == "boolean":
        allowed = {"true": True, "false": False}
    elif option["type"] in ("user", "channel"):
        allowed = {name: str(each) for name, each in ids.items()}
    elif option["choices"]:
        allowed = {choice["value"].lower(): choice["value"] for choice in option["choices"]}
    else:
        return text
    # A label, such as "quiz: six questions" or "Ada (scripted)", starts with its value.
    word = re.split(r":| \(", text.lstrip("@#"))[0].lower()
    if word not in allowed:
        choices = ", ".join(f"`{option['name']}:{each}`" for each in allowed)
        raise Mistyped(say("Try one of these: {choices}", choices=choices))
    return allowed[word]


def _usage(command: Spec) -> Mistyped:
    options = (
        f"{option['name']}:…" if option["required"] else f"[{option['name']}:…]"
        for option in command["options"]
    )
    usage = " ".join([f"/{command['invocation']}", *options])
    return Mistyped(say("Type it like this: `{usage}`", usage=usage))
