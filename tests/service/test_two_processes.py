"""One process is half way through a transaction when another acts."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from guessbot.service import deletion
from guessbot.service.actor import admit
from guessbot.service.events import endings, jobs
from guessbot.service.games import routing
from guessbot.storage import connecting, events
from guessbot.storage import events as stored
from guessbot.storage.admin import migrating
from guessbot.storage.connecting import Unavailable, transaction
from tests.service.conftest import ANN, BOB, HERE, THERE


@pytest.fixture
def url(postgres_url, monkeypatch):
    """On SQLite, one writer shuts out all others anyway."""
    migrating.prepare(postgres_url)
    monkeypatch.setattr(connecting, "LOCK_WAIT", 0.05)
    return postgres_url


@pytest.mark.parametrize(("who", "channel"), [(ANN, THERE), (BOB, HERE)])
def test_a_move_shuts_out_its_player_and_its_channel_and_nobody_else(do, who, channel):
    with transaction(do.engine, write=True) as db:
        admit(db, do.actor(ANN))
        with pytest.raises(Unavailable):
            do(who, routing.guess, 50, channel=channel)
        assert do(BOB, routing.guess, 50, channel=THERE).game.play.moves


def test_the_timer_waits_for_a_move_in_the_channel(do):
    race = do.race()
    with transaction(do.engine, write=True) as db:
        admit(db, do.actor(ANN))
        with pytest.raises(Unavailable):
            do.run(endings.close_if_due, race.id, race.deadline + 60)


def test_deleting_waits_for_whoever_is_changing_their_event(do):
    race = do.race()
    do(ANN, routing.guess, 50)
    with transaction(do.engine, write=True) as db:
        events.locked(db, race.id)
        with pytest.raises(Unavailable):
            do(ANN, deletion.erase, channel=THERE)


def test_saving_an_event_does_not_bring_an_erased_winner_back(do, monkeypatch):
    race = do.race()
    do(ANN, routing.guess, 1)
    do.post(race)
    do.now += 2 * 86400  # So Delete takes no lock on it.
    save = stored.save

    def save_after_the_erasure(*arguments):
        monkeypatch.setattr(stored, "save", save)
        with ThreadPoolExecutor() as other_process:
            other_process.submit(do, ANN, deletion.erase, channel=THERE).result()
        return save(*arguments)

    monkeypatch.setattr(stored, "save", save_after_the_erasure)
    do.run(jobs.redraw, [race.id], do.now)
    assert do.fresh(race).posting.version
    assert do.rows("SELECT winner_id, winner_name FROM events") == [(None, None)]
