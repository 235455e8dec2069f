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
    rows = zip(map(_label, bands), _bars(wins, max(wins), 14), strict=True)
    return table([say("tries"), say("wins").ljust(14)], list(rows))


def beside_perfect_play(say: Language, tries: Counter[int], span: Span) -> str:
    """A class's wins, beside what halving would expect from as many games."""
    perfect = histogram(span.size)
    per_secret = tries.total() / span.size
    likely = [count for count, secrets in perfect.items() if secrets * per_secret >= 0.5]
    bands = _bands(min(*tries, *likely, max(perfect)), max(*tries, *perfect), span)
    seen = [_within(tries, band) for band in bands]
    expected = [round(_within(Counter(perfect), band) * per_secret) for band in bands]
    most = max(*seen, *expected)
    rows = zip(map(_label, bands), _bars(seen, most, 7), _bars(expected, most, 7), strict=True)
    return table([say("tries"), say("class").ljust(9), say("perfect").ljust(9)], list(rows))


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


def _bars(counts: list[int], most: int, width: int) -> list[str]:
    return [f"{count:>{len(str(most))}} {bar(count, most, width)}" for count in counts]
