"""Reading what a program printed, without knowing its language."""

import re
from fractions import Fraction

from guessbot.engine.span import Span

Number = int | Fraction

# A dash is a minus only after a gap, so that 1-100 is two numbers.
# A number that is too long for any game is not read at all.
_NUMBER = re.compile(
    r"(?:(?<![^\s(\[:=])-)?(?<!\d)(?!(?<=\d,)000)\d{1,18}+(?:,000){0,5}+(?!\d|,000)(?:\.\d{1,18})?"
)
# Only these join the ends of a range. "5 tries for 100 points" states none.
_TO = r"(?i:-|–|~|\.\.+|to|and|through|y|al?|hasta|und|bis|et|à|e|do|до|tot|till?)"
_RANGE = re.compile(rf"(?<![\d.])(?=({_NUMBER.pattern}) *{_TO} *({_NUMBER.pattern}))")
_MENU_KEY = re.compile(r"(?m)^ *\d [-–] (?=\d+ [^\W\d])")  # As in "1 - 15 guesses".
NARROWEST_RANGE = 9  # A narrower one is more likely to be a menu, or a count of guesses.


def numbers(text: str) -> list[Number]:
    return [_value(number) for number in _NUMBER.findall(text)]


def shape(text: str) -> str:
    """The text without its numbers, so that "3 left" and "2 left" are one message."""
    return " ".join(_NUMBER.sub("#", text).split())


def tail(text: str, place: int) -> str | None:
    """The shape of what follows a number. Its place counts back from -1, the last number."""
    ends = [number.end() for number in _NUMBER.finditer(text)]
    return shape(text[ends[place] :]) if len(ends) >= -place else None


def stated_ranges(text: str) -> list[Span]:
    ends = _RANGE.findall(_MENU_KEY.sub("", text))
    pairs = (Span(int(_value(low)), int(_value(high))) for low, high in ends)
    return [span for span in pairs if span.size >= NARROWEST_RANGE]


def _value(number: str) -> Number:
    plain = number.replace(",", "")
    return Fraction(plain) if "." in plain else int(plain)
