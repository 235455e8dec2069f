"""A program's text, from a paste or a file, and what it is if it isn't Python."""

import re
from importlib.util import decode_source
from textwrap import dedent

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.limits import MOST_CHARACTERS
from guessbot.engine.refusals import Refused

MOST_BYTES = 2 * MOST_CHARACTERS


def too_long() -> Refused:
    return Refused(
        "That program is too long: I take {most} characters at most.", most=MOST_CHARACTERS
    )


def _not_text() -> Refused:
    return Refused("Python can't read that as text. Save it as a `.py` file, in UTF-8.")


_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " ")
_SPACES |= {0x200B: "", 0xFEFF: ""}
_FENCE = re.compile(r"^[^\S\n]*```(?:\w*[^\S\n]*\n)?(.*?)(?:```[^\S\n]*$|\Z)", re.M | re.S)
# Comments and ordinary strings are matched only to be stepped over, so a right program keeps them.
# So is an escaped quote, or each one would be searched to the end of its line for a partner.
_PIECE = re.compile(
    r"""
      \#.* | \\[\\"'] | (?P<three>"{3}|'{3}) (?s:\\.|.)*? (?:(?P=three)|\Z)
    | (?P<one>["']) (?:\\.|[^\\\n])*? (?P=one)
    | [“”„]{3} (?P<long>(?s:.)*?) (?:[“”"]{3}|\Z)
    | [“”„"] (?P<double>(?:\\.|.)*?) (?:[“”"]|(?P<open_double>$))
    | [‘’‚'] (?P<single>(?:\\.|.)*?) (?:[‘’](?!\w)|'|(?P<open_single>$))
    | (?P<space>[\t\ \xa0\u2000-\u200b\u202f\u3000\ufeff]+)
    """,
    re.VERBOSE | re.MULTILINE,
)


def read_paste(text: str) -> str:
    """The program as it was before a chat or a phone's keyboard got at it."""
    if len(text) > MOST_CHARACTERS:
        raise too_long()
    if re.search("[\0\ud800-\udfff]", text):
        raise _not_text()
    program = dedent(_PIECE.sub(_mended, _unfenced(re.sub("\r\n?", "\n", text)))).rstrip()
    if not program:
        raise Refused("That program is empty.")
    if len(program) > MOST_CHARACTERS:  # Its tabs are now spaces.
        raise too_long()
    return program


def read_file(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise too_long()
    try:
        return read_paste(decode_source(data))
    except (SyntaxError, UnicodeError, LookupError):
        raise _not_text() from None


def _unfenced(text: str) -> str:
    fence = _FENCE.search(text)
    # After three quotes, a fence may be part of a string.
    if fence is None or re.search("\"{3}|'{3}", text[: fence.start()]):
        return text
    if any(each[1].strip() for each in _FENCE.finditer(text, fence.end())):
        raise Refused("That has more than one block of code. Send your program as just one.")
    return fence[1] if fence[1].strip() else text[: fence.start()]


def _mended(piece: re.Match[str]) -> str:
    if piece["space"]:
        return piece[0].translate(_SPACES).expandtabs(4)
    if piece["open_double"] is None and piece["open_single"] is None:
        for name, quote in (("long", '"""'), ("double", '"'), ("single", "'")):
            if piece[name] is not None:
                return quote + piece[name] + quote
    return piece[0]


# Each with its files' extension, and a line that no Python program has.
OTHER_FORMATS = {
    Symptom.NOTEBOOK: ("ipynb", r'\A\{\s*"(cells|metadata|nbformat)"'),
    Symptom.RICH_TEXT: ("rtf", r"\A\{\\rtf"),
    Symptom.SHELL: ("pycon", r"^>>>( |$)"),
    Symptom.C_SHARP: ("cs", r"^ *(using System\b|Console\.Write)"),
    Symptom.JAVA: ("java", r"^ *(import java\.|public (static|class)\b|System\.out\.)"),
    Symptom.C: ("cpp", r"^#include *<"),
    Symptom.JAVASCRIPT: (
        "js",
        r"^ *((let|const|var) \w+ *[=;,]|function \w+ *\(|console\.log|alert\()",
    ),
}


def other_format(source: str) -> Symptom | None:
    found = (kind for kind, (_ext, sign) in OTHER_FORMATS.items() if re.search(sign, source, re.M))
    return next(found, None)
