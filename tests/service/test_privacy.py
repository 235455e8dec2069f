import pytest

from guessbot.service import playing, privacy, refusals, routing
from guessbot.service.moves import Control
from tests.service.conftest import ANN


def test_deleting_takes_the_language_that_the_press_itself_noted(do):
    do(ANN, privacy.erase, language="de")
    assert do.rows("SELECT * FROM languages") == []


def test_an_erased_games_button_reaches_no_new_game(do):
    old = do(ANN, routing.guess, 50).game
    do(ANN, privacy.erase)
    do(ANN, routing.guess, 50)
    with pytest.raises(refusals.Erased):
        do(ANN, playing.press, old.id, old.version, Control.GIVE_UP)
