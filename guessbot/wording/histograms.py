"""Histograms of tries, drawn in text so that they need no permission to attach files."""

from collections import Counter

from guessbot.engine.search import histogram, worst_case
from guessbot.engine.span import MAX_TRIES, Span
from guessbot.wording.language import Language
from guessbot.wording.layout import bar, table

MOST_ROWS = 12


def own_tries(say: Language, tries: Counter[int], span: Span) -> str:
    bands = _bands(min(tries), max(tries), span)
    wins = [_within(tries, band) for band in bands]
    return _chart(say, bands, {say("wins"): wins}, width=14)


def beside_perfect_play(say: Language, tries: Counter[int], span: Span) -> str:
    """Shares of a class's wins, beside the shares that halving gives."""
    perfect = Counter(histogram(span.size))
    likely = [count for count, secrets in perfect.items() if secrets * 100 >= span.size]
    bands = _bands(min(*tries, *likely), max(*tries, *perfect), span)
    shares = {
        name: [round(100 * _within(counts, band) / counts.total()) for band in bands]
        for name, counts in ((say("class"), tries), (say("perfect"), perfect))
    }
    return _chart(say, bands, shares, width=5, unit="%")


def _chart(
    say: Language, bands: list[Span], series: dict[str, list[int]], width: int, unit: str = ""
) -> str:
    most = max(map(max, series.values()))
    digits = len(str(most))
    columns = [
        [f"{n:>{digits}}{unit} {bar(n, most, width)}" for n in own] for own in series.values()
    ]
    heads = [say("tries"), *(name.ljust(len(columns[0][0])) for name in series)]
    return table(heads, list(zip(map(_label, bands), *columns, strict=True)))


def _bands(fewest: int, most: int, span: Span) -> list[Span]:
    """A row for each count of tries, or for a few at once. Stragglers share the last."""
    last = min(most, max(fewest, worst_case(span.size) + 4))
    width = (last - fewest) // MOST_ROWS + 1
    bands = [Span(start, start + width - 1) for start in range(fewest, last + 1, width)]
    return bands if most in bands[-1] else [*bands[:-1], Span(bands[-1].low, MAX_TRIES)]


def _within(tries: Counter[int], band: Span) -> int:
    return sum(games for count, games in tries.items() if count in band)


def _label(band: Span) -> str:
    if band.size == 1:
        return str(band.low)
    return f"{band.low}+" if band.high >= MAX_TRIES else f"{band.low}–{band.high}"
