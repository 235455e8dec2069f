"""Reading a command that was typed in full, such as `/guess 50` or `/play 1 100 sneaky`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from guessbot.wording.language import ENGLISH as say

Spec = Mapping[str, Any]  # A command or an option, as the page's picker lists it.
Value = str | bool

# A space parts two numbers, as in "1 100", unless a zero follows it, as in "1 000".
NUMBER = r"-?(?!0\d\d)\d+(?:[,.'_]\d+| 0\d\d)*k?"


class Mistyped(Exception):
    """Its text says what to type instead."""


def read_command(
    text: str, commands: Sequence[Spec], ids: Mapping[str, int]
) -> tuple[Spec, dict[str, Value]]:
    """The command and its options. `ids` has each `@person`, `&role` and `#channel`."""
    words = text.strip().removeprefix("/").split()
    lowered = [word.lower() for word in words]
    for command in commands:
        if lowered[: len(command["path"])] == command["path"]:
            return command, _options(command, " ".join(words[len(command["path"]) :]), ids)
    if group := [f"`/{c['invocation']}`" for c in commands if c["path"][:1] == lowered[:1]]:
        raise Mistyped(say("Try one of these: {choices}", choices=", ".join(group)))
    raise Mistyped(say("You have no such command here. Type `/` to see yours."))


def _options(command: Spec, text: str, ids: Mapping[str, int]) -> dict[str, Value]:
    specs = {option["name"]: option for option in command["options"]}
    bare, *named = re.split(rf"(?i)(?:^| )({_any_of(specs)})[:=] ?", text)
    known = {word: name for name, option in specs.items() for word in _words(option, ids)}
    given: dict[str, Value] = {}
    for name, value in zip(map(str.lower, named[::2]), named[1::2], strict=True):
        if specs[name]["type"] == "attachment":
            raise Mistyped(
                say(
                    "For a file, type `/{command}`, press Tab and choose `{option}`.",
                    command=command["invocation"],
                    option=name,
                )
            )
        if values := _values(specs[name], ids):
            given[name], rest = _choose(name, values, value)
        else:  # Text runs on to the next name, but a number ends at a word such as "sneaky".
            parts = re.fullmatch(rf"(?i)(-?\d.*?)((?: (?:{_any_of(known)}))*)", value)
            given[name], rest = parts.groups() if parts else (value, "")
        bare += rest

    for name, option in specs.items():
        if name in given or not (bare := bare.strip()):
            continue
        values, words = _values(option, ids), _words(option, ids)
        if option["required"]:
            given[name], bare = _choose(name, values, bare) if values else (bare, "")
        elif found := re.search(rf"(?i)(?<!\S)({_any_of(words)})(?!\S)", bare):
            given[name], bare = words[found[1].lower()], bare.replace(found[0], "", 1)

    free = [n for n, option in specs.items() if n not in given and option["type"] == "string"]
    given |= _amounts(command, [name for name in free if not specs[name]["choices"]], bare)
    if any(option["required"] and not given.get(name) for name, option in specs.items()):
        raise _usage(command)
    return {name: value for name, value in given.items() if value != ""}


def _values(option: Spec, ids: Mapping[str, int]) -> dict[str, Value]:
    """What each accepted phrase stands for, or nothing if the option takes any text."""
    if option["type"] == "boolean":
        return {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
    if mark := {"user": "@", "role": "&", "channel": "#"}.get(option["type"]):
        names = {name[1:]: str(each) for name, each in ids.items() if name.startswith(mark)}
        return {
            sign + name: each
            for sign in ("", mark.replace("&", "@"))
            for name, each in names.items()
        }
    labels = {choice["name"].lower(): choice["value"] for choice in option["choices"]}
    values = {value.lower(): value for value in labels.values()} | labels
    if option["required"]:  # A word that only one label has will do, such as "higher".
        said = Counter(re.findall(r"\w\w+", " ".join(labels)))
        for label, value in labels.items():
            values |= {word: value for word in re.findall(r"\w+", label) if said[word] == 1}
    return values


def _words(option: Spec, ids: Mapping[str, int]) -> dict[str, Value]:
    """The phrases that need no name before them. A switch's own name turns it on."""
    name, values = option["name"], _values(option, ids)
    named = {f"{name} {phrase}": value for phrase, value in values.items()}
    if option["type"] == "boolean":
        return {name: True, f"no {name}": False} | named
    return values | named


def _choose(name: str, values: Mapping[str, Value], text: str) -> tuple[Value, str]:
    """The value that the text starts with, and the rest of the text."""
    if found := re.fullmatch(rf"(?i)({_any_of(values)})( .*|)", text):
        return values[found[1].lower()], found[2]
    plainest = {value: phrase for phrase, value in reversed([*values.items()])}
    choices = ", ".join(f"`{name}:{phrase}`" for phrase in sorted(plainest.values()))
    raise Mistyped(say("Try one of these: {choices}", choices=choices))


def _amounts(command: Spec, free: list[str], text: str) -> dict[str, str]:
    """Two numbers are a range, and 10m is a duration. Any other goes to the first free option."""
    patterns = [rf"{name} (?P<{name}>{NUMBER}[a-z]*)" for name in free]
    if "duration" in free:
        patterns.append(r"(?P<duration>\d[\d.]* ?[smhdw]\w*)")
    if {"low", "high"} <= {*free}:
        patterns.append(rf"(?:from )?(?P<low>{NUMBER})(?:,? | to | ?- ?|–|\.\.)(?P<high>{NUMBER})$")
    given: dict[str, str] = {}
    for pattern in patterns:
        found = re.search(rf"(?i)(?<!\S){pattern}(?!\S)", text := " ".join(text.split()))
        if found and given.keys().isdisjoint(found.groupdict()):
            given, text = given | found.groupdict(), text.replace(found[0], "", 1)
    if text := text.strip():
        taker = next((name for name in free if name not in given), None)
        if not taker or not re.fullmatch(rf"(?i)#?{NUMBER}", text):
            raise _usage(command)
        given[taker] = text
    return given


def _any_of(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True))) or "(?!)"


def _usage(command: Spec) -> Mistyped:
    options = (
        f"{option['name']}:…" if option["required"] else f"[{option['name']}:…]"
        for option in command["options"]
    )
    usage = " ".join([f"/{command['invocation']}", *options])
    return Mistyped(say("Type it like this: `{usage}`", usage=usage))
