from guessbot.service import privacy, stats
from guessbot.service.games import routing
from tests.service.conftest import ANN, BOB


def test_a_win_that_waits_for_its_result_after_delete_is_not_counted(do):
    do.race(prize="Cake")
    do(ANN, routing.guess, 1)
    assert do(BOB, stats.of_player, ANN).race_wins == 1
    do(ANN, privacy.erase)
    assert do.rows("SELECT winner_id FROM events") == [(ANN,)]
    assert do(BOB, stats.of_player, ANN).race_wins == 0
