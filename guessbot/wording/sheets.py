"""How the spreadsheets of a reader's country write numbers, and what they take for a value."""

import re
from functools import cache

from babel import Locale
from babel.numbers import get_decimal_symbol

from guessbot.wording.language import LANGUAGES

# In the languages that Discord offers.
_TRUTHS = """
    true false wahr falsch vrai faux verdadero falso vero verdadeiro waar onwaar prawda fałsz
    sand falsk sant falskt sann usann tosi epätosi igaz hamis pravda nepravda doğru yanlış
    adevărat fals točno netočno tiesa netiesa истина ложь лъжа істина хибність αληθές ψευδές
"""


def decimal_mark(locale: str) -> str:
    """Whether or not the bot speaks that language."""
    return get_decimal_symbol(Locale.parse(locale, sep="-"))


def as_text(text: str, locale: str) -> str:
    """An apostrophe keeps a spreadsheet from seeing a formula, a number, a date or a truth."""
    is_word = text[:1].isalpha() and not _values_in_letters(locale).fullmatch(text)
    return text if is_word else f"'{text}"


@cache
def _values_in_letters(locale: str) -> re.Pattern[str]:
    months = {
        name.rstrip(".")
        for code in {locale, *LANGUAGES}
        for context in Locale.parse(code, sep="-").months.values()
        for width in ("abbreviated", "wide")
        for name in context[width].values()
    }
    names = "|".join(map(re.escape, months | {name[:3] for name in months} | {"Mrz"}))
    return re.compile(rf"{'|'.join(_TRUTHS.split())}|(?:{names})[ ,./-]*\d[\d ,./-]*", re.I)
