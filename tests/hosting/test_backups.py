"""A backup is right or it is refused, says that it is a copy, and is nobody else's to read."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import URL

from benchmarks.players import Player
from benchmarks.processes import running
from guessbot.cli import main
from guessbot.hosting import serving
from guessbot.storage import shared_state
from guessbot.storage.admin import backups, migrating, opening
from guessbot.storage.admin.opening import opened
from guessbot.storage.connecting import transaction
from tests.released.write import HERE
from tests.storage.later import REBUILD, with_next_migration

PAGE = 4096
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions")


def at(path):
    return URL.create("sqlite", database=str(path))


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def after_a_start(url, work=shared_state.copied_at):
    migrating.prepare(url)
    with opened(url) as engine, transaction(engine, write=True) as db:
        return work(db)


@pytest.fixture
def file(tmp_path):
    """A database with games in it, alone in its folder, and in need of an upgrade."""
    (tmp_path / "bot").mkdir()
    return shutil.copy(HERE / "1.0.0.db", tmp_path / "bot" / "guessbot.db")


@pytest.fixture
def host(file, monkeypatch, capsys):
    """Run a command in the database's folder. None of these gets as far as Discord."""
    monkeypatch.chdir(file.parent)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return lambda *arguments: (main(arguments), "".join(capsys.readouterr()))


def test_no_zeroed_page_gets_into_a_backup(host, file):
    whole = file.read_bytes()
    assert sql(file, "PRAGMA freelist_count") == [(0,)]
    for start in range(0, len(whole), PAGE):
        file.write_bytes(whole[:start] + bytes(PAGE) + whole[start + PAGE :])
        code, output = host("backup", "copy.db")
        assert code == 2 and str(file) in output and "Copied" not in output, start
        assert names(file.parent) == ["guessbot.db"]


def test_nor_does_an_index_that_disagrees_with_its_table(host, file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("PRAGMA writable_schema = ON")
        swap = "replace(sql, 'player_id, guild_id', 'guild_id, player_id')"
        db.execute(f"UPDATE sqlite_master SET sql = {swap} WHERE name = 'games_by_player'")
    assert sql(file, "PRAGMA quick_check") == [("ok",)]
    code, output = host("backup", "copy.db")
    assert code == 2 and "corrupt" in output and names(file.parent) == ["guessbot.db"]


@pytest.mark.parametrize("command", ["check", "backup copy.db", "restored"])
def test_an_empty_file_is_refused(host, file, command):
    file.write_bytes(b"")
    code, output = host(*command.split())
    assert code == 2 and f"{file} is empty" in output and names(file.parent) == ["guessbot.db"]


@pytest.mark.parametrize("empty_file", [False, True])
def test_the_log_warns_of_a_new_database_once(tmp_path, caplog, empty_file):
    path = tmp_path / "guessbot.db"
    if empty_file:
        path.touch()
    for _ in range(2):
        migrating.prepare(at(path))
    assert caplog.text.count(f"Starting afresh: the database at {path}") == 1


@pytest.mark.parametrize("command", ["check", "backup copy.db", "restored"])
@pytest.mark.parametrize("last", ["games SET touched_at", "entrants SET guessed_at"])
def test_a_command_names_its_file_and_the_last_move(host, file, command, last):
    sql(file, f"UPDATE {last} = {datetime(2099, 3, 4, 5, 6).timestamp()}")
    output = host(*command.split())[1]
    assert f"{file} (" in output and "last move 2099-03-04 05:06" in output


def test_a_nightly_job_works_on_its_second_night(host, file, monkeypatch):
    class Tomorrow(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=1)

    assert host("backup", "nightly/")[0] == 0
    Path("nightly/guessbot-20010101-030000.db.0a1b2c3d.partial").touch()  # A kill left it.
    monkeypatch.setattr(backups, "datetime", Tomorrow)
    code, output = host("backup", "nightly")
    first, second = sorted(Path("nightly").iterdir())
    assert code == 0 and str(second) in output
    games = "SELECT * FROM games"
    assert sql(first, games) == sql(second, games) == sql(file, games) != []


@pytest.mark.parametrize("target", ["no/such.db", "no/such/", "guessbot.db/", "x" * 300])
def test_a_place_that_cannot_be_written_is_named(host, file, target):
    code, output = host("backup", target)
    assert code == 1 and "Cannot create" in output and names(file.parent) == ["guessbot.db"]


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_every_copy_is_marked_and_the_original_is_not(host, file, release, tmp_path):
    shutil.copy(HERE / f"{release}.db", file)
    began = time.time()
    assert host("backup", "copy.db")[0] == 0
    migrating.prepare(at(file), with_next_migration(tmp_path))
    (bak,) = file.parent.glob("*.bak")
    for copy in (bak, file.with_name("copy.db")):
        assert began <= after_a_start(at(copy)) <= time.time()
        after_a_start(at(copy), shared_state.clear_copied_at)
        assert after_a_start(at(copy)) is None
    assert sql(file, "SELECT * FROM shared_state WHERE name = 'copied_at'") == []


def test_restored_marks_a_file_copied_by_hand_with_its_last_move(host, file):
    sql(file, "UPDATE games SET touched_at = 4e9")
    assert host("restored")[0] == 0 and after_a_start(at(file)) == 4e9


def test_restored_marks_either_database_and_keeps_an_earlier_mark(url, host):
    os.environ["DATABASE_URL"] = url.render_as_string(hide_password=False)
    assert host("restored")[0] == 0
    first = after_a_start(url)
    assert first and host("restored")[0] == 0 and after_a_start(url) == first


def test_kills_during_an_upgrade_leave_no_false_copy_and_no_pile(file, tmp_path):
    dying = with_next_migration(tmp_path, "    import os; os._exit(9)")
    program = (
        "import sys, pathlib, sqlalchemy; from guessbot.storage.admin.migrating import prepare; "
        "prepare(sqlalchemy.make_url(sys.argv[1]), pathlib.Path(sys.argv[2]))"
    )
    for _ in range(2):
        assert subprocess.call([sys.executable, "-c", program, f"sqlite:///{file}", dying]) == 9
        assert [path.suffix for path in file.parent.glob("*.bak*")] == [".partial"]
    migrating.prepare(at(file))
    assert [path.suffix for path in file.parent.glob("*.bak*")] == [".bak"]


def test_an_upgrade_says_how_much_room_it_needs(file, monkeypatch):
    before, usage = file.read_bytes(), shutil.disk_usage(file.parent)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=2 * len(before)))
    with pytest.raises(opening.UnusableDatabase, match="needs 1 MB of room") as refused:
        migrating.prepare(at(file))
    assert not isinstance(refused.value, opening.UnfitDatabase)
    assert file.read_bytes() == before and names(file.parent) == ["guessbot.db"]


def test_a_disk_that_fills_during_a_rebuild_is_named(file, tmp_path):
    migrating.prepare(at(file))
    sql(file, "UPDATE games SET questions = hex(zeroblob(100000))")
    before = names(file.parent)
    # A real disk makes SQLite roll everything back, and a limit on pages only the statement.
    full = """
    sqlite = op.get_bind().connection.driver_connection
    sa.event.listen(op.get_bind().engine, "handle_error", lambda _: sqlite.rollback())
    pages = op.get_bind().exec_driver_sql("PRAGMA page_count").scalar()
    op.execute(f"PRAGMA max_page_count = {pages + 50}")"""
    with pytest.raises(opening.UnusableDatabase, match="disk is full") as refused:
        migrating.prepare(at(file), with_next_migration(tmp_path, full + REBUILD))
    assert not isinstance(refused.value, opening.UnfitDatabase) and names(file.parent) == before


def test_an_upgrade_that_cannot_be_committed_leaves_no_copy(file, tmp_path):
    full = """
    def fail(_db):
        import sqlite3
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error
    sa.event.listen(op.get_bind(), "commit", fail)"""
    with pytest.raises(opening.UnusableDatabase, match="disk is full"):
        migrating.prepare(at(file), with_next_migration(tmp_path, full))
    assert list(file.parent.glob("*.bak*")) == []


def copy_aged(file, days, ending=".bak"):
    made = datetime.now(UTC) - timedelta(days=days)
    return shutil.copy(file, Path(f"{file}.{made:%Y%m%d-%H%M%S-%f}{ending}"))


def test_a_start_erases_the_bots_own_copies_after_14_days_and_no_others(file):
    old = [copy_aged(file, 14.01), copy_aged(file, 400), copy_aged(file, 15, ".bak-wal")]
    kept = [copy_aged(file, 13.99), copy_aged(file, 400, ".bak.keep")]
    kept += [shutil.copy(file, file.with_name(name)) for name in ("guessbot.db.1.bak", "a.bak")]
    migrating.prepare(at(file))
    assert [path for path in old + kept if path.exists()] == kept


def test_but_not_beside_a_damaged_database(file):
    copy = copy_aged(file, 15)
    file.write_bytes(b"Dear diary" * 100)
    with pytest.raises(opening.UnfitDatabase):
        migrating.prepare(at(file))
    assert copy.exists()


def test_a_running_bot_erases_them_too(host, file, monkeypatch):
    def serve(_config):
        copy, patience = copy_aged(file, 15), time.monotonic() + 10
        while copy.exists():
            assert time.monotonic() < patience
            time.sleep(0.01)
        print("Erased")

    monkeypatch.setattr(serving, "PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(serving, "serve", serve)
    os.environ["DISCORD_TOKEN"] = "unused"
    assert host("run") == (0, "Erased\n")


@unix_only
@pytest.mark.parametrize("existing", [False, True])
async def test_the_files_are_their_owners_alone(guessbot, discord, tmp_path, existing):
    if existing:
        shutil.copy(HERE / "1.0.0.db", tmp_path / "guessbot.db").chmod(0o644)
        sql(tmp_path / "guessbot.db", "PRAGMA journal_mode = WAL")
    async with running(discord, tmp_path):
        await Player(discord, 0).command("guess", number="50")
        assert (await guessbot("backup", "guessbot.db.copy"))[0] == 0
        modes = [path.stat().st_mode & 0o777 for path in tmp_path.glob("guessbot.db*")]
    assert modes == [0o600] * (4 + existing)  # With -wal, -shm, the backup and any .bak.


def test_two_backups_into_one_folder_at_once(file, tmp_path, monkeypatch):
    folder, copy = f"{tmp_path}/nightly/", backups._copy

    def with_another_meanwhile(*paths):
        copy(*paths)
        monkeypatch.setattr(backups, "_copy", copy)
        backups.back_up(file, folder)

    monkeypatch.setattr(backups, "_copy", with_another_meanwhile)
    backups.back_up(file, folder)
    assert [sql(each, "SELECT count(*) FROM games") for each in Path(folder).iterdir()] == [
        [(14,)]
    ] * 2


def test_an_upgrade_renews_past_players_progress_so_that_no_move_waits_for_it(file):
    sql(file, "UPDATE totals SET touched_at = 0")
    migrating.prepare(at(file))
    ((last,),) = sql(file, "SELECT max(touched_at) FROM games")
    assert sql(file, "SELECT touched_at FROM totals WHERE period = 'all'") == [(last,)]
    assert float(after_a_start(at(file), lambda db: shared_state.read(db, "renewed"))) >= last
