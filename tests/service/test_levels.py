from guessbot.service import solo
from guessbot.service.games import routing
from tests.service.conftest import ANN


def pass_the_first(do):
    do(ANN, solo.start_level, 1)
    for number in (5, 2, 1):
        do(ANN, routing.guess, number)


def test_asking_for_another_level_does_not_bring_back_the_open_one(do):
    pass_the_first(do)
    second = do(ANN, solo.start_level, 2).game
    assert do(ANN, solo.start_level, 2).game.id == second.id
    assert do(ANN, solo.start_level, 1).game.nth == 1
