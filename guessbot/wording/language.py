"""A player's language: its catalogue of messages and its way of writing numbers."""

from datetime import datetime
from fractions import Fraction
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol
from babel.units import format_unit

LOCALES = Path(__file__).with_name("locales")
CATALOGUES = {path.stem.replace("_", "-"): path for path in sorted(LOCALES.glob("*.po"))}
LANGUAGES = ("en", *CATALOGUES)

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}

Field = str | int | Fraction


def _(message: str) -> str:
    """Mark a message for the catalogues. It is translated later, when the reader is known."""
    return message


class Language:
    """Call it to say something: `say("Is your number {mid}?", mid=50)`."""

    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code = code
        self.translate = catalogue.gettext
        self._messages = vars(catalogue).get("_catalog", {})  # gettext has no way to list them.
        self._translate_plural = catalogue.ngettext
        self._locale = Locale.parse(code, sep="-")
        self.name = (self._locale.language_name or code).capitalize()
        self.decimal_mark = get_decimal_symbol(self._locale)
        self._marks = str.maketrans({",": get_group_symbol(self._locale), ".": self.decimal_mark})

    def __call__(self, message: str, /, **fields: Field) -> str:
        translated = self.translate(message)
        return self._fill(translated, fields) if fields else translated

    def plural(self, one: str, many: str, n: int, /, **fields: Field) -> str:
        return self._fill(self._translate_plural(one, many, n), {"n": n, **fields})

    def short_messages(self) -> list[tuple[str, str]]:
        """Those that could be a button's label, in English and translated."""
        return [(k, v) for k, v in self._messages.items() if isinstance(k, str) and 0 < len(k) < 25]

    def number(self, value: int | Fraction) -> str:
        """A whole number in full, or a fraction to two places."""
        if isinstance(value, int):
            return str(value) if -1000 < value < 1000 else f"{value:,}".translate(self._marks)
        text = f"{float(value):,.2f}".rstrip("0").rstrip(".")
        # A tiny waste must not pass for none.
        return ("<0.01" if value and text == "0" else text).translate(self._marks)

    def percent(self, share: Fraction) -> str:
        return format_percent(whole_percent(share) / 100, locale=self._locale)

    def date(self, moment: datetime) -> str:
        """The day and the month."""
        return format_skeleton("MMMd", moment, locale=self._locale)

    def duration(self, seconds: int) -> str:
        """Exact, in the largest unit that allows it."""
        unit, size = next((unit, size) for unit, size in _UNITS.items() if seconds % size == 0)
        return format_unit(seconds // size, f"duration-{unit}", locale=self._locale)

    def _fill(self, message: str, fields: dict[str, Field]) -> str:
        texts = {k: v if isinstance(v, str) else self.number(v) for k, v in fields.items()}
        return message.format_map(texts)


def whole_percent(share: Fraction) -> int:
    """Rounded, but 100 only for all."""
    return 100 if share == 1 else min(99, round(share * 100))


ENGLISH = Language("en", NullTranslations())


@cache
def language(code: str | None) -> Language:
    """The language for a locale such as `es-419`, or English if there is no catalogue for it."""
    if code is None:
        return ENGLISH
    name = code if code in CATALOGUES else code.partition("-")[0]
    if name not in CATALOGUES:
        return ENGLISH
    try:
        return Language(code, _load(CATALOGUES[name]))
    except UnknownLocaleError:
        return Language(name, _load(CATALOGUES[name]))


@cache
def _load(path: Path) -> GNUTranslations:
    # Compiled in memory, so that a .po file is all that a new language needs.
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(path.read_bytes())))
    compiled.seek(0)
    return GNUTranslations(compiled)
