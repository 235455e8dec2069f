"""The syntax of `.env`: python-dotenv's, forgiving what Notepad and word processors do to it."""

import re
import unicodedata
from collections.abc import Iterator
from io import StringIO
from math import inf
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes
from dotenv.parser import Binding, parse_stream

ENV_FILE = Path(".env")
QUOTES = "\"'`´‘’‚‛“”„‟«»‹›「」"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]

_QUOTED = re.compile(rf"(?m)^([^#=\n]+=)[ \t]*[{QUOTES}](.*?)[{QUOTES}][ \t]*(?:#.*)?$")


class BadSetting(Exception):
    """The message tells the host what to change. It never repeats a secret."""


class Line(NamedTuple):
    name: str
    typed: str  # All that follows the equals sign.
    value: str  # Without its quotes and its comment.


def read(path: Path) -> Iterator[Line]:
    text = text_of(path)
    lines = text.split("\n")
    for binding in _parse(text):
        source = binding.original.string
        number = binding.original.line + source[: -len(source.lstrip())].count("\n")
        if binding.error or (binding.key and binding.value is None):
            raise BadSetting(
                f"Line {number} of {path.resolve()} is not NAME=value, as in DISCORD_TOKEN=abc. "
                "The file must be plain text."
            )
        if binding.key and binding.value:
            yield Line(binding.key, lines[number - 1].partition("=")[2], binding.value)


def value_of(typed: str) -> str:
    """What this would mean after an equals sign in the file."""
    binding = next(_parse(f"NAME={visible(typed)}"))
    return typed if binding.value is None else binding.value


def _parse(text: str) -> Iterator[Binding]:
    def requote(match: re.Match[str]) -> str:
        # Any pair of quotes will do, and the backslashes in a Windows path are no escapes.
        return "{}'{}'".format(match[1], re.sub(r"['\\]", r"\\\g<0>", match[2]))

    return parse_stream(StringIO(_QUOTED.sub(requote, text)))


def text_of(path: Path) -> str:
    """The file's text, in whichever encoding Notepad saved it."""
    if not path.exists() or path.is_dir():  # Some people call their virtual environment .env.
        return ""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadSetting(f"Cannot read {path.resolve()}: {error.strerror}.") from error
    # Not `best`, which favours prose: to it, a token in UTF-8 can look better as mojibake.
    readings = map(str, from_bytes(data, cp_isolation=ENCODINGS, threshold=inf))
    plainest = min(readings, key=lambda text: len(re.findall(r"[^ -~\r\n]", text)), default=None)
    if plainest is None:
        raise BadSetting(f"Cannot read {path.resolve()} as text. Save it as UTF-8.")
    return "\n".join(visible(plainest).splitlines())


def visible(text: str) -> str:
    kept = (char for char in text if unicodedata.category(char) != "Cf" and char != "\x1a")
    return "".join(" " if unicodedata.category(char) == "Zs" else char for char in kept)
