import pytest

from guessbot.engine.practice import Practice, Slip
from guessbot.engine.search import Row, trace
from guessbot.engine.span import Hint, Span


@pytest.mark.parametrize(
    ("rows_done", "written", "slip"),
    [
        (0, (0, 100, 50, "h"), Slip.OTHER_BOUNDS),
        (0, (1, 100, 51, "h"), Slip.ROUNDED_UP),
        (0, (1, 100, 49, "h"), Slip.OTHER_MID),
        (0, (1, 100, 50, "l"), Slip.REVERSED),
        (0, (1, 100, 50, "c"), Slip.OTHER_ANSWER),
        (1, (50, 100, 75, "l"), Slip.KEPT_MID),
        (1, (1, 49, 25, "h"), Slip.WRONG_BOUND),
        (1, (1, 50, 25, "h"), Slip.WRONG_BOUND),
        (1, (52, 100, 76, "l"), Slip.OTHER_BOUNDS),
        (1, (51, 100, 75, "l"), None),
        (2, (51, 75, 63, "h"), Slip.KEPT_MID),
        (2, (76, 100, 88, "l"), Slip.WRONG_BOUND),
        (5, (72, 74, 74, "l"), Slip.OTHER_MID),
    ],
)
def test_each_slip_is_named(rows_done, written, slip):
    game = Practice(Span(1, 100), 73)
    for row in trace(game.span, 73)[:rows_done]:
        game = game.write(row)
    assert game.write(Row(*written[:3], Hint(written[3]))).moves[-1].slip is slip


def test_rounding_towards_zero_below_zero_is_rounding_up():
    game = Practice(Span(-10, -1), -2).write(Row(-10, -1, -5, Hint.HIGHER))
    assert game.slips == [Slip.ROUNDED_UP]


def test_two_slips_on_one_row_spoil_only_that_row():
    game = Practice(Span(1, 100), 73)
    wrong = Row(1, 100, 51, Hint.HIGHER)
    for row in [wrong, wrong, *trace(game.span, 73)]:
        game = game.write(row)
    assert (game.won, game.right_first_time, len(game.slips)) == (True, 5, 2)
