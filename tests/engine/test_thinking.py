from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guessbot.engine import lying
from guessbot.engine.refusals import Refused
from guessbot.engine.span import LIMIT, Hint, Move, Span, true_hint
from guessbot.engine.thinking import Thinking


def search_with_lies(span, secret, lie_at=(), about_the_secret=Hint.HIGHER):
    game = Thinking(span, may_lie=True)
    while not (game.won or game.inconsistent):
        hint = true_hint(secret, game.question)
        if len(game.moves) in lie_at:
            hint = about_the_secret if hint is Hint.CORRECT else hint.opposite
        game = game.answer(hint)
    return game


def test_every_secret_is_found_with_the_lie_in_every_position():
    longest = 0
    for secret in range(1, 101):
        honest = search_with_lies(Span(1, 100), secret)
        assert (honest.moves[-1].guess, honest.lie) == (secret, None)
        last = len(honest.moves) - 1
        for position, hint in [*((i, Hint.HIGHER) for i in range(last + 1)), (last, Hint.LOWER)]:
            game = search_with_lies(Span(1, 100), secret, [position], hint)
            assert (game.won, game.moves[-1].guess, game.lie) == (True, secret, position)
            longest = max(longest, len(game.moves))
    assert longest <= 11


@pytest.mark.parametrize(("size", "worst"), [(10, 6), (100, 11), (1000, 14), (10**6, 25)])
def test_the_worst_case_over_every_possible_run_of_answers(size, worst):
    known = {}

    def longest(runs):
        if all(run.needs_lie for run in runs):
            return lying.count(runs).bit_length()
        shape = tuple((run.span.size, run.needs_lie) for run in runs)
        if shape not in known:
            guess = lying.best_question(runs)
            answers = (Move(guess, Hint.HIGHER), Move(guess, Hint.LOWER))
            known[shape] = 1 + max(longest(lying._after(runs, move)) for move in answers)
        return known[shape]

    assert longest(lying.suspects(Span(1, size), [])) <= worst


@settings(max_examples=10)
@given(st.integers(-LIMIT, LIMIT), st.integers(0, 40))
def test_one_lie_is_survived_on_the_largest_range(secret, position):
    game = search_with_lies(Span(-LIMIT, LIMIT), secret, [position])
    assert game.moves[-1] == (secret, Hint.CORRECT)


@pytest.mark.parametrize("secret", [1, 37, 73, 100])
def test_two_lies_end_as_inconsistent(secret):
    for positions in combinations(range(4), 2):
        game = search_with_lies(Span(1, 100), secret, positions)
        if len(game.moves) > positions[1] + game.won:
            assert game.inconsistent


@given(st.lists(st.sampled_from([Hint.HIGHER, Hint.LOWER]), min_size=7, max_size=7))
def test_never_saying_correct_runs_out_of_numbers_and_undo_brings_them_back(answers):
    game = Thinking(Span(1, 100))
    for hint in answers:
        if not game.inconsistent:
            before, game = game, game.answer(hint)
    assert game.inconsistent
    assert game.undo() == before
    with pytest.raises(Refused, match="inconsistent"):
        game.answer(Hint.CORRECT)


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(Refused, match="no answer"):
        Thinking(Span(1, 100)).undo()
