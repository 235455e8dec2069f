"""Laying text out: headed passages, tables, bars, and users' own text kept as text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from guessbot.engine.span import Span
from guessbot.wording.language import Language

# Room for a table in a 2,000-character message, beside the words around it.
TABLE_ROOM = 1300
BAR_WIDTH = 20


class Passage(NamedTuple):
    """A heading and its Markdown."""

    title: str
    body: str


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    # A code block brings its own margin.
    text = "\n\n".join(filter(None, parts))
    return text.replace("\n\n```", "\n```").replace("```\n\n", "```\n")


def code_block(text: str, syntax: str = "") -> str:
    return f"```{syntax}\n{text}\n```"


def table(heads: Sequence[str], rows: Sequence[Sequence[str]], room: int = TABLE_ROOM) -> str:
    """Right-aligned columns. If they outgrow the room, the earliest rows give way."""
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    head, *body = (
        "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in (heads, *rows)
    )
    fits = max(2, room // (sum(widths) + 2 * len(widths)) - 1)
    if len(body) > fits:
        body = ["…", *body[1 - fits :]]
    return code_block("\n".join([head, *body]))


def range_bar(whole: Span, left: Span) -> str:
    """Where the numbers that are left lie in the whole range."""
    first = (left.low - whole.low) * BAR_WIDTH // whole.size
    last = ((left.high - whole.low + 1) * BAR_WIDTH - 1) // whole.size
    return "`" + "░" * first + "█" * (last - first + 1) + "░" * (BAR_WIDTH - last - 1) + "`"


def bar(value: float, largest: float, width: int) -> str:
    """A histogram's bar, padded to its column. Anything above zero shows."""
    return ("█" * max(1, round(width * value / largest)) if value else "").ljust(width)


def span_text(say: Language, span: Span) -> str:
    if span.size == 1:
        return say.number(span.low)
    return say("{low} to {high}", low=span.low, high=span.high)


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def username(self) -> str | None: ...


def told_apart(people: Sequence[Named]) -> list[str]:
    """Their names. Those who share one get their username too."""
    counts = Counter(who.name.casefold() for who in people)
    return [
        f"{who.name} ({who.username})"
        if who.username and counts[who.name.casefold()] > 1
        else who.name
        for who in people
    ]


def names(say: Language, people: Sequence[str], room: int, total: int | None = None) -> str:
    """As many names as fit, and a count of the rest."""
    shown: list[str] = []
    for name in map(escaped, people):
        room -= len(name) + 2
        if room < 0:
            break
        shown.append(name)
    rest = (len(people) if total is None else total) - len(shown)
    listed = ", ".join(shown)
    return say("{names} and {rest} more", names=listed, rest=rest) if rest else listed


_TEXT_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@-]|:(?=\S)|\.(?=[^\W\d])|(?<=\d)\.(?=\s)")
_TAG = re.compile(r"(<a?:\w+:\d+>|<(?:#|@&)\d+>)")


def one_line(text: str) -> str:
    """A user's text without line breaks, control characters or changes of direction."""
    if not text.isprintable():
        text = _TEXT_DIRECTION.sub("", text)
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(text.split())


def is_blank(text: str) -> bool:
    """Whether it shows as nothing, as Hangul fillers and the empty Braille cell do."""
    return all(c in _FILLERS or unicodedata.category(c) in ("Zs", "Mn", "Cf") for c in text)


def escaped(text: str) -> str:
    """A user's text, safe from being read as Markdown, a list, a mention, a link or an emoji."""
    return isolated(_MARKUP.sub(r"\\\g<0>", one_line(text)))


def escaped_but_tags(text: str) -> str:
    """The same, except that a server's emoji, roles and channels show as themselves."""
    parts = enumerate(_TAG.split(one_line(text)))
    return isolated("".join(part if n % 2 else _MARKUP.sub(r"\\\g<0>", part) for n, part in parts))


def isolated(text: str) -> str:
    """Right-to-left text would otherwise pull the numbers beside it into its own order."""
    if text.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in text):
        return text
    return f"\u2068{text}\u2069"


def unmarked(markdown: str) -> str:
    """Our own Markdown as plain text, for a terminal."""
    return re.sub(r"\\(\W|_)|```\w*\n|```|\*\*|`", lambda match: match[1] or "", markdown).rstrip()
