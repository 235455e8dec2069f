"""Reading a number as people type it."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum

from guessbot.engine.refusals import Refusal
from guessbot.wording.language import _

MAX_LENGTH = 60


class Cause(Enum):
    EMPTY = _("That was empty. Type a whole number, such as 50.")
    TOO_LONG = _("“{text}” is too long: my numbers have 16 digits at most.")
    NOT_WHOLE = _("“{text}” is not a whole number.")
    SEVERAL = _("“{text}” is more than one number. Send just one.")
    GROUPING = _("I can't tell how the digits of “{text}” are grouped. Type digits alone.")
    NOT_A_NUMBER = _("I can't read “{text}” as a whole number. Use digits, such as 50.")
    NOT_AN_ANSWER = _("I can't read “{text}”. Type h (higher), l (lower) or c (correct).")
    NOT_A_DURATION = _("I can't read “{text}” as a length of time. Try 30s, 10m, 1h30m or 3d.")


@dataclass
class Unreadable(Refusal):
    text: str
    cause: Cause


_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("−‐‑‒–—﹣－", "-")
    | dict.fromkeys("’‘ʼ´`", "'")
    | dict.fromkeys("，٬،", ",")
    | dict.fromkeys("．٫", ".")
    | {"＋": "+"}
)
_OPENING = " ¿¡"
_CLOSING = " .,;:!?…。、！？؟।"
_NUMBER = re.compile(
    r"""
    (?P<sign>[+-]?)\ ?
    (?P<whole>
        [1-9]\d{0,2} (?P<mark>[ ,.'_]) \d{3} (?:(?P=mark)\d{3})*            # 1,000,000
      | [1-9]\d? (?P<lakh>[ ,]) (?:\d{2}(?P=lakh))+ \d{3}                   # 10,00,000
      | \d+
    )
    (?: (?!(?P=mark)|(?P=lakh)) [.,] (?P<decimals>\d+) )?
    """,
    re.VERBOSE,
)


def read_number(text: str) -> int:
    """One whole number, written as any country writes it."""
    tidy = tidied(text)
    if not tidy:
        raise Unreadable(text, Cause.NOT_A_NUMBER if text.strip() else Cause.EMPTY)
    if len(tidy) > MAX_LENGTH:
        raise Unreadable(text, Cause.TOO_LONG)
    if short := re.fullmatch(r"([+-]?\d+)(?:[.,](\d{1,2}))? ?[kK]", tidy):  # 10k, or 2.5k
        return int(short[1] + (short[2] or "").ljust(3, "0"))
    match = _NUMBER.fullmatch(tidy)
    if match is None:
        raise Unreadable(text, _why_not_a_number(tidy))
    whole, decimals = match["whole"], match["decimals"] or ""
    if decimals.strip("0"):
        raise Unreadable(text, Cause.NOT_WHOLE)
    number = int(match["sign"] + re.sub(r"\D", "", whole))
    if number and len(decimals) >= 3 and whole.isdigit():
        # 1000,000 may be a million with a mark missing, or a thousand with decimals.
        raise Unreadable(text, Cause.GROUPING)
    return number


def read_reply(text: str) -> int:
    """The answer to a question, perhaps as `=5`, `low = 5` or `5 guesses`, in any language."""
    answer = re.fullmatch(r"(?:[^\W\d]* ?= ?)?(.*\d ?[kK]?)(?: [^\W\d]{2,})?", tidied(text))
    return read_number(answer[1] if answer else text)


def read_optional(text: str | None) -> int | None:
    return None if text is None else read_number(text)


def _why_not_a_number(tidy: str) -> Cause:
    if re.fullmatch(r"[+-]?[.,]\d+|[+-]?\d*[¼-¾⅐-⅞]|[+-]?\d+/\d+", tidy):
        return Cause.NOT_WHOLE
    if re.fullmatch(r"[+-]?\d+([,;]? [+-]?\d+|-\d+)+", tidy):
        return Cause.SEVERAL
    if re.fullmatch(r"[+-]?\d[\d ,.'_]*", tidy):
        return Cause.GROUPING
    return Cause.NOT_A_NUMBER


def tidied(text: str) -> str:
    """Plain digits and marks, without invisible characters or the punctuation around them."""
    if not text.isascii():
        # Not NFKC, which would turn 5² into 52.
        visible = (char for char in text if not _is_invisible(char))
        text = "".join(str(unicodedata.decimal(char, char)) for char in visible)
        text = text.translate(_LOOK_ALIKES)
    return " ".join(text.split()).lstrip(_OPENING).rstrip(_CLOSING)


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f"
