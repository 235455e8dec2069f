"""Reading a length of time as people type it."""

import re
from fractions import Fraction
from functools import cache

from guessbot.wording.language import _
from guessbot.wording.reading import Cause, Unreadable
from guessbot.wording.words import fold, vocabulary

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
    joiners = vocabulary({None: _AND})
    folded = " ".join(word for word in fold(text).split() if word not in joiners)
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
    return vocabulary(_UNITS)
