"""The released database, through the real migrations and then one that rebuilds every table."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import URL, MetaData, func, insert, inspect, select
from sqlalchemy.exc import IntegrityError

from guessbot.storage import events
from guessbot.storage.admin import migrating, upgrading
from guessbot.storage.admin.opening import MIGRATIONS, UnusableDatabase, opened
from tests.released.write import HERE
from tests.storage.later import REBUILD, with_next_migration

# PostgreSQL changes a table in place, and has no need to rebuild it.
# Columns whose meaning lives on elsewhere, as tests/released shows by playing on.
RETIRED = {"seat", "announced", "erase_at_end", "erase_starter", "erased", "salt"}
RENAMED = {"board_id": "message_id", "draw_at": "edit_at", "announce_at": "post_at"}


def run(url, work):
    with opened(url) as engine, engine.begin() as db:
        found = MetaData()
        found.reflect(db)
        return work(db, found.tables)


def contents(db, tables):
    return {
        name: [dict(row) for row in db.execute(select(t).order_by(*t.primary_key)).mappings()]
        for name, t in tables.items()
        if name not in ("alembic_version", "notes", "shared_state")
    }


def constraints(db, tables):
    def plain(index):
        return index | {"dialect_options": [str(v) for v in index["dialect_options"].values()]}

    look = inspect(db)
    return {
        name: (
            look.get_pk_constraint(name),
            look.get_foreign_keys(name),
            [plain({"dialect_options": {}} | index) for index in look.get_indexes(name)],
            look.get_table_options(name) if db.dialect.name == "sqlite" else None,
        )
        for name in tables
        if name != "later"
    }


def copy_row(db, table, **changes):
    """Returns the id that the copy gets."""
    row = dict(db.execute(select(table).order_by(table.c.id)).mappings().first())
    del row["id"]
    return db.scalar(insert(table).values(row | changes).returning(table.c.id))


@pytest.fixture(params=["sqlite", "postgres"])
def released(request, tmp_path):
    """At the released schema, with the ids up to 99 used up by rows that are gone."""
    file = URL.create("sqlite", database=str(shutil.copy(HERE / "1.0.0.db", tmp_path)))
    if request.param == "sqlite":
        run(file, lambda db, _: db.exec_driver_sql("UPDATE sqlite_sequence SET seq = 99"))
        return file
    url = request.getfixturevalue("postgres_url")
    first = shutil.copytree(MIGRATIONS, tmp_path / "first")
    for script in sorted(first.glob("versions/*.py"))[1:]:
        script.unlink()

    def build(db, _tables):
        upgrading.upgrade(db, first)

    def fill(db, tables):
        rows = run(file, contents)
        for name in sorted(rows, key=lambda name: name != "events"):
            db.execute(insert(tables[name]), rows[name])
        for name in ("events", "games"):
            db.execute(select(func.setval(func.pg_get_serial_sequence(name, "id"), 99)))

    run(url, build)
    run(url, fill)
    return url


def test_every_row_comes_through_whole(released, tmp_path):
    before = run(released, contents)
    migrating.prepare(released, with_next_migration(tmp_path, REBUILD))
    after = run(released, contents)
    before["contest_guesses"] = before.pop("race_guesses")
    for round in (event for event in before["events"] if event["kind"] == "round"):
        round["number"] = round["id"]
    for name, rows in before.items():
        assert rows, name
        for old, new in zip(rows, after[name], strict=True):
            for column in old.keys() - RETIRED:
                assert new[RENAMED.get(column, column)] == old[column], (name, column)


def migrated_event(url, event_id, *changes):
    """The released database's round 2 is open. Round 4 is announced, with one student."""
    for change in changes:
        run(url, lambda db, _, change=change: db.exec_driver_sql(change))
    migrating.prepare(url)
    return run(url, lambda db, _: events.by_id(db, event_id))


def test_an_old_round_keeps_its_number_and_is_placed_when_it_ends(released):
    round = migrated_event(released, 2)
    assert (round.number, round.placed, round.is_homework) == (2, None, False)


def test_an_old_place_is_never_beyond_the_size_of_its_class(released):
    """Those who were ahead have deleted their data."""
    assert migrated_event(released, 4, "UPDATE entrants SET place = 3").placed == 3


@pytest.mark.parametrize("announced", [False, True])
def test_a_result_is_due_after_the_upgrade_unless_it_was_posted(released, announced):
    round = migrated_event(released, 4, f"UPDATE events SET announced = {announced} WHERE id = 4")
    assert (round.posting.post_at is None) is announced


def test_constraints_outlive_a_rebuild(released, tmp_path):
    migrating.prepare(released)
    before = run(released, constraints)
    migrating.prepare(released, with_next_migration(tmp_path, REBUILD))
    assert run(released, constraints) == before
    with pytest.raises(UnusableDatabase) as orphan:
        run(released, lambda db, tables: copy_row(db, tables["games"], event_id=404))
    assert isinstance(orphan.value.__cause__, IntegrityError)


@pytest.mark.parametrize("emptied", [False, True])
@pytest.mark.parametrize("name", ["events", "games"])
def test_no_id_comes_back(released, tmp_path, name, emptied):
    migrating.prepare(released)
    (row, *_) = run(released, contents)[name]
    del row["id"]
    tables = ("hands", "games", "entrants", "contest_guesses", "events") if emptied else ()
    emptying = "".join(f"\n    op.execute('DELETE FROM {table}')" for table in tables)
    migrating.prepare(released, with_next_migration(tmp_path, emptying + REBUILD))

    def add_and_erase(db, tables):
        table = tables[name]
        new = db.scalar(insert(table).values(row | {"ended_at": 1}).returning(table.c.id))
        db.execute(table.delete().where(table.c.id == new))
        return new

    assert [run(released, add_and_erase) for _ in range(2)] == [100, 101]


def test_a_migration_that_orphans_a_row_changes_nothing(released, tmp_path):
    before = run(released, contents)
    with pytest.raises(UnusableDatabase):
        migrating.prepare(
            released, with_next_migration(tmp_path, "\n    op.execute('DELETE FROM events')")
        )
    assert run(released, contents) == before


def test_a_kill_half_way_changes_nothing_and_the_next_start_succeeds(released, tmp_path):
    before = run(released, contents), run(released, constraints)
    dying = with_next_migration(tmp_path, REBUILD + "    import os; os._exit(9)")
    program = (
        "import sys, pathlib, sqlalchemy; from guessbot.storage.admin.migrating import prepare; "
        "prepare(sqlalchemy.make_url(sys.argv[1]), pathlib.Path(sys.argv[2]))"
    )
    address = released.render_as_string(hide_password=False)
    assert subprocess.call([sys.executable, "-c", program, address, dying]) == 9
    assert (run(released, contents), run(released, constraints)) == before
    migrating.prepare(released)
    assert migrating.check(released) == "ready"


def test_deletions_that_were_put_off_are_finished_and_leave_their_waits(tmp_path):
    path = shutil.copy(HERE / "1.2.0.db", tmp_path)
    with closing(sqlite3.connect(path)) as db:
        ((bob, day),) = db.execute("SELECT player_id, day FROM games WHERE day > 0")
        db.execute("UPDATE games SET erase_at = 5 WHERE day > 0")
        db.execute("UPDATE entrants SET erase_at_end = 1 WHERE player_id = ?", [bob])
        db.execute("UPDATE events SET erase_starter = 1 WHERE kind = 'round'")
        db.commit()
        migrating.prepare(URL.create("sqlite", database=str(path)))
        whats = [what.split() for (what,) in db.execute("SELECT what FROM waits")]
        assert ["puzzle", str(day)] in whats and {kind for kind, _ in whats} == {"puzzle", "event"}
        for table in ("entrants", "programs", "contest_guesses"):
            assert not db.execute(f"SELECT * FROM {table} WHERE player_id = ?", [bob]).fetchall()
        assert not db.execute("SELECT * FROM games WHERE day > 0").fetchall()
        assert not db.execute("SELECT * FROM events WHERE number AND starter_id").fetchall()
