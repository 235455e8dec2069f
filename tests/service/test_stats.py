from guessbot.service import deletion, stats
from guessbot.service.games import routing
from tests.service.conftest import ANN, BOB


def test_a_win_goes_with_its_winners_data(do):
    do.race(prize="Cake")
    do(BOB, routing.guess, 2)
    do(ANN, routing.guess, 1)
    assert do(BOB, stats.of_player, ANN).race_wins == 1
    do(ANN, deletion.erase)
    assert do.rows("SELECT winner_id FROM events") == [(None,)]
    assert do(BOB, stats.of_player, ANN).race_wins == 0
