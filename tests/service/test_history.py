"""What is over must not slow down what is on. Work is counted in steps of SQLite's machine."""

import pytest

from guessbot.engine.plays import Activity
from guessbot.engine.programs.tasks import Task, assign
from guessbot.service import programs, upkeep
from guessbot.service.classes import rounds, students
from guessbot.service.contests import giveaways, races
from guessbot.service.events import endings
from guessbot.service.games import requests
from guessbot.storage import events
from tests.service.conftest import ANN, HERE, SERVER, TEACHER

GUESSER, AGENDA = assign(Task.GUESSER, None, None), upkeep.Agenda(1, None)
WORK = {
    "stranded programs": lambda db, actor: AGENDA.programs(db),
    "deadlines": lambda db, actor: AGENDA.overdue(db, actor.now),
    "boards": lambda db, actor: AGENDA.due(db, actor.now),
    "/guess": lambda db, actor: requests.guess(db, actor, 1),
    "/help": students.homework_to_do,
    "/code": lambda db, actor: programs.draft(db, actor, GUESSER, None),
    "/settings": lambda db, actor: races.stop_members_races(db, SERVER, actor.now),
    "a start": lambda db, actor: endings.known_servers(db),
    "Enter": lambda db, actor: giveaways.entry_so_far(db, actor, events.giveaway(db, HERE).id, ()),
}


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


def steps(do, work):
    def counted(db, actor):
        made, sqlite = [], db.connection.driver_connection
        sqlite.set_progress_handler(lambda: made.append(1), 1)
        work(db, actor)
        sqlite.set_progress_handler(None, 1)
        return len(made)

    return do(ANN, counted)


def add_history(do, giveaway, students):
    for student in students:
        round = do.round(activity=Activity.GUESSER)
        do(
            student,
            lambda db, actor, id=round.id: programs.send(db, actor, GUESSER, "x", id, joining=True),
        )
        do(student, giveaways.enter, giveaway.id, 5)
        do(TEACHER, rounds.end)
    do.run(lambda db: db.exec_driver_sql("UPDATE programs SET findings = '{}'"))
    do.run(lambda db: db.exec_driver_sql("UPDATE events SET edit_at = NULL, post_at = NULL"))


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_work_does_not_grow_with_history(do, work):
    giveaway = do.giveaway()
    add_history(do, giveaway, range(1000, 1003))
    steps(do, work)  # The first time may load or insert.
    before = steps(do, work)
    add_history(do, giveaway, range(2000, 2030))
    assert 0 < steps(do, work) < before + 30
