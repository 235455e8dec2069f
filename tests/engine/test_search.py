from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guessbot.engine import search
from guessbot.engine.refusals import Refused
from guessbot.engine.span import LIMIT, Span, choose_span

bounds = st.integers(-LIMIT, LIMIT)


@pytest.mark.parametrize(
    ("size", "worst", "mean"),
    [
        (1, 1, "1"),
        (2, 2, "1.5"),
        (10, 4, "2.9"),
        (100, 7, "5.8"),
        (127, 7, "769/127"),
        (128, 8, "777/128"),
        (1000, 10, "8.987"),
        (10**6, 20, "18.951445"),
        (10**9, 30, "28.926258207"),
    ],
)
def test_worst_case_and_mean(size, worst, mean):
    assert search.worst_case(size) == worst
    assert search.mean_guesses(size) == Fraction(mean)


def test_known_searches():
    assert [row.mid for row in search.trace(Span(1, 100), 73)] == [50, 75, 62, 68, 71, 73]
    assert [row.mid for row in search.trace(Span(0, 99), 8)] == [49, 24, 11, 5, 8]
    assert list(search.histogram(100).values()) == [1, 2, 4, 8, 16, 32, 37]


@pytest.mark.parametrize("size", [*range(1, 40), 100, 127, 128])
def test_formulas_agree_with_searching_for_every_secret(size):
    span = Span(-7, size - 8)
    rows = {secret: len(search.trace(span, secret)) for secret in range(span.low, span.high + 1)}
    assert search.histogram(size) == Counter(rows.values())
    assert search.total_guesses(size) == sum(rows.values())
    for guesses, count in search.histogram(size).items():
        listed = [search.nth_secret_taking(span, guesses, nth) for nth in range(count)]
        assert listed == [secret for secret in rows if rows[secret] == guesses]


@given(st.lists(bounds, min_size=3, max_size=3))
def test_any_secret_is_found_within_the_worst_case(numbers):
    low, secret, high = sorted(numbers)
    rows = search.trace(Span(low, high), secret)
    assert rows[-1].mid == secret
    assert len(rows) <= search.worst_case(high - low + 1)


def test_choosing_a_range():
    assert choose_span(None, None) == Span(1, 100)
    assert choose_span(50, -50) == Span(-50, 50)
    assert choose_span(0, None) == Span(0, 100)
    assert choose_span(-LIMIT, LIMIT).size == 2 * LIMIT + 1


@pytest.mark.parametrize(("low", "high"), [(200, None), (None, 0), (None, 1), (5, 5)])
def test_a_range_needs_two_numbers_and_a_lone_bound_is_never_swapped(low, high):
    with pytest.raises(Refused, match="two numbers"):
        choose_span(low, high)


def test_bounds_have_a_limit():
    with pytest.raises(Refused, match="must lie"):
        choose_span(1, LIMIT + 1)


def test_tenfold_stays_within_the_limit():
    assert Span(1, 100).tenfold() == Span(1, 1000)
    assert Span(0, 99).tenfold() == Span(0, 999)
    assert Span(-10, 10).tenfold() == Span(-100, 100)
    assert Span(-100, -1).tenfold() == Span(-1000, -1)
    assert Span(-LIMIT, 0).tenfold() is None
    assert Span(1, LIMIT).tenfold() is None
