"""Reading what people type: numbers, answers and lengths of time."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cache
from typing import TypeVar

from guessbot.engine.refusals import Refusal
from guessbot.engine.span import Hint
from guessbot.wording.language import LANGUAGES, _, language

T = TypeVar("T")

MAX_LENGTH = 60


class Cause(Enum):
    EMPTY = auto()
    TOO_LONG = auto()
    NOT_WHOLE = auto()
    SEVERAL = auto()
    GROUPING = auto()
    NOT_A_NUMBER = auto()
    NOT_AN_ANSWER = auto()
    NOT_A_DURATION = auto()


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
    tidy = _tidy(text)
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


# Translators: words that may stand before a guess in chat, as in "is it 500?".
_LEAD_INS = _("is it, guess, i guess, maybe, how about, what about")


def read_chat_guess(text: str) -> int:
    """A number, perhaps in bold, with emoji or as a question. Talk that holds one is no guess."""
    bare = re.sub(r"<a?:\w+:\d+>|[*~|`]|(?<!\d)_|_(?!\d)", "", text[: 4 * MAX_LENGTH])
    bare = "".join(c for c in bare if unicodedata.category(c) not in ("So", "Sk", "Me") or c == "´")
    words = _fold(bare).removeprefix("/").replace("number:", "")
    for lead_in in _lead_ins():
        if words.startswith(f"{lead_in} "):
            return read_number(words.removeprefix(lead_in))
    return read_number(bare if any(map(str.isdigit, bare)) else text)


@cache
def _lead_ins() -> list[str]:
    return sorted(_vocabulary({None: _LEAD_INS}), key=len, reverse=True)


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


def _tidy(text: str) -> str:
    """Plain digits and marks, without invisible characters or the punctuation around them."""
    if not text.isascii():
        # Not NFKC, which would turn 5² into 52.
        visible = (char for char in text if not _is_invisible(char))
        text = "".join(str(unicodedata.decimal(char, char)) for char in visible)
        text = text.translate(_LOOK_ALIKES)
    return " ".join(text.split()).lstrip(_OPENING).rstrip(_CLOSING)


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f"


_ANSWER_WORDS = {
    # Translators: what a player may type to say that their number is above the bot's guess.
    Hint.HIGHER: _("higher, bigger, more, up, too low"),
    # Translators: what a player may type to say that their number is below the bot's guess.
    Hint.LOWER: _("lower, smaller, less, down, too high"),
    # Translators: what a player may type to say that the bot has found their number.
    Hint.CORRECT: _("correct, yes, right"),
}


def read_answer(text: str) -> Hint:
    """Higher, lower or correct, in any of our languages, or as h, l or c."""
    try:
        return _answers()[re.sub(r"^/?answer (reply: ?)?", "", _fold(text))]
    except KeyError:
        raise Unreadable(text, Cause.NOT_AN_ANSWER) from None


@cache
def _answers() -> dict[str, Hint]:
    return _vocabulary(_ANSWER_WORDS) | {hint.value: hint for hint in Hint}


def _vocabulary(lists: Mapping[T, str]) -> dict[str, T]:
    """The meaning of each word in these lists, in every language. English has the last word."""
    return {
        _fold(word): meaning
        for code in reversed(LANGUAGES)
        for meaning, words in lists.items()
        for word in language(code).translate(words).split(",")
    }


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFD", _tidy(text).casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


class Request(Enum):
    # Translators: what a player may type to take their last answer back.
    UNDO = _("undo, u")
    # Translators: what a player may type to give their game up.
    QUIT = _("quit, give up")
    # Translators: single keys for giving up. They may be slips of the finger, so the bot asks.
    MAYBE_QUIT = _("q")
    # Translators: what a player may type in a DM, as are the next seven lists.
    AGAIN = _("again, play again, play, new game")
    HARDER = _("harder")
    THINK = _("think")
    DAILY = _("daily, puzzle")
    LEVELS = _("levels, level, next, next level")
    REVIEW = _("review")
    LEARN = _("learn")
    HELP = _("help")


def read_request(text: str) -> Request | None:
    return _requests().get(_fold(text).removeprefix("/"))


@cache
def _requests() -> dict[str, Request]:
    return _vocabulary({request: request.value for request in Request})


SECOND, MINUTE, HOUR, DAY, WEEK = 1, 60, 3600, 86400, 7 * 86400
_UNITS = {
    SECOND: _("s, sec, secs, second, seconds"),
    MINUTE: _("m, min, mins, minute, minutes"),
    HOUR: _("h, hr, hrs, hour, hours"),
    DAY: _("d, day, days"),
    WEEK: _("w, wk, week, weeks"),
}
# Translators: the word between two amounts, as in "1 hour and 30 minutes".
_AND = _("and")
_AMOUNT = re.compile(r"(\d{1,9}(?:[.,]\d{1,2})?) ?([^\W\d]*)[ .,]*")


def read_duration(text: str, bare_unit: int = MINUTE) -> int:
    """Seconds, from text such as `10m`, `1.5 hours` or `1h30`. A bare number is in `bare_unit`."""
    joiners = _vocabulary({None: _AND})
    folded = " ".join(word for word in _fold(text).split() if word not in joiners)
    amounts, seconds, unit = _AMOUNT.findall(folded), Fraction(0), bare_unit
    # Only the last may lack its unit, which is then the next smaller one.
    if not amounts or _AMOUNT.sub("", folded) or not all(word for _n, word in amounts[:-1]):
        raise Unreadable(text, Cause.NOT_A_DURATION)
    for amount, word in amounts:
        if not (unit := _units().get(word, 0) if word else unit):
            raise Unreadable(text, Cause.NOT_A_DURATION)
        seconds += Fraction(amount.replace(",", ".")) * unit
        unit = max((smaller for smaller in _UNITS if smaller < unit), default=0)
    return round(seconds)


@cache
def _units() -> dict[str, int]:
    return _vocabulary(_UNITS)
