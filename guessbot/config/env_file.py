"""The syntax of `.env`: python-dotenv's, forgiving what Notepad and word processors do to it."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import Binding, parse_stream

from guessbot.config.refusals import BadSetting

ENV_FILE = Path(".env")
QUOTES = "\"'`´‘’‚‛“”„‟«»‹›「」"

_QUOTED = re.compile(rf"(?m)^([^#=\n]+=)[ \t]*[{QUOTES}](.*?)[{QUOTES}][ \t]*(?:#.*)?$")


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
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return "\n".join(visible(text).splitlines())


def visible(text: str) -> str:
    kept = (char for char in text if unicodedata.category(char) != "Cf" and char != "\x1a")
    return "".join(" " if unicodedata.category(char) == "Zs" else char for char in kept)
