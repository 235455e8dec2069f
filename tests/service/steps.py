"""What students do."""

from guessbot.service.classes import students
from guessbot.service.games import playing


def win_a_game(do, round, who):
    game = do(who, students.join, round.id).games[-1]
    return do(who, playing.press, game.id, game.version, 1).just_ended
