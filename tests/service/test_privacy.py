import json

import pytest

from guessbot.engine.daily import DAY
from guessbot.engine.refusals import Refused
from guessbot.service import deletion, export
from guessbot.service.classes import rounds, students
from guessbot.service.games import playing, routing
from guessbot.service.games.moves import Control
from guessbot.storage import entrants
from guessbot.storage import events as stored
from tests.service.conftest import ANN, BOB, HERE, TEACHER


def test_deleting_takes_the_language_that_the_press_itself_noted(do):
    do(ANN, deletion.erase, language="de")
    assert do.rows("SELECT * FROM languages") == []


def test_an_erased_games_button_reaches_no_new_game(do):
    old = do(ANN, routing.guess, 50).game
    do(ANN, deletion.erase)
    do(ANN, routing.guess, 50)
    with pytest.raises(Refused, match="no longer stored"):
        do(ANN, playing.press, old.id, old.version, Control.GIVE_UP)


def test_a_starters_export_holds_no_secret_of_their_race(do, draws):
    draws.append(654_320)
    race = do.race(high=1_000_000)
    text = do(TEACHER, lambda db, actor: b"".join(export.export_of(db, actor))).decode()
    assert [each["id"] for each in json.loads(text)["events_started"]] == [race.id]
    assert str(race.secret) not in text and race.salt not in text


def test_a_series_hands_on_neither_a_deleted_starter_nor_deleted_players(do):
    do.race(repeat=2)
    do(ANN, routing.guess, 50)
    do(ANN, deletion.erase)
    do(TEACHER, deletion.erase)
    do(BOB, routing.guess, 1)
    sequel = do.run(stored.holder, HERE)
    assert (sequel.starter_id, do.run(entrants.count, sequel.id)) == (None, 0)


def test_a_finished_class_game_is_kept_as_long_as_its_round(do):
    round = do.round(seconds=7 * DAY)
    do(ANN, students.join, round.id)
    do(ANN, routing.guess, 1)
    do.now += 2 * DAY
    do.tidy(retention_days=1)
    assert do(ANN, students.join, round.id).finished
    do(TEACHER, rounds.end)
    do.now += 2 * DAY
    do.tidy(retention_days=1)
    assert do.rows("SELECT id FROM games") == []
