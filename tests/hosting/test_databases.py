"""Databases as hosts have them: pooled, oddly encoded, old, or busy with a running bot."""

import os
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, create_engine, event

from benchmarks import postgres
from benchmarks.audit import audit
from benchmarks.crowd import Crowd
from benchmarks.processes import running
from guessbot import config
from guessbot.storage.admin import migrating
from guessbot.storage.admin.opening import UnfitDatabase, opened
from tests.world import opened_world


def written(url):
    return url.render_as_string(hide_password=False)


def administer(url, *statements):
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as db:
        for statement in statements:
            db.exec_driver_sql(statement)
    engine.dispose()


def recreate(url, encoding):
    administer(
        url.set(database="postgres"),
        f"DROP DATABASE {url.database}",
        f"CREATE DATABASE {url.database} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0",
    )


@pytest.fixture
def pooled_url(postgres_url):
    if not postgres.PGBOUNCER:
        pytest.skip("PgBouncer is not installed")
    with postgres.pooled(postgres_url) as url:
        yield url


async def test_a_crowd_plays_through_pgbouncer(discord, pooled_url, tmp_path):
    url, crowd = f"{written(pooled_url)}?pgbouncer=true&schema=public", Crowd(discord)
    async with running(discord, tmp_path, DATABASE_URL=f"psql '{url}'") as bot, crowd.playing():
        await crowd.gets_on(200)
    assert crowd.told_to_retry == 0 and "Traceback" not in bot.log
    assert "all stored once" in audit(crowd, url)


async def test_a_wrong_password_is_not_worth_a_restart(guessbot, pooled_url):
    code, output = await guessbot(DATABASE_URL=written(pooled_url.set(password="hunter2")))
    assert code == 2 and "authentication failed" in output and "hunter2" not in output


@pytest.mark.parametrize(
    "mistake",
    [{"database": "misspelt"}, {"username": "misspelt"}, {"query": {"sslmode": "misspelt"}}],
)
def test_nor_is_a_misspelt_url(postgres_url, mistake):
    with pytest.raises(UnfitDatabase, match="misspelt"):
        migrating.prepare(postgres_url.set(**mistake))


def test_nor_is_a_file_that_is_another_users(sqlite_url, monkeypatch):
    monkeypatch.setattr(os, "access", lambda _path, _mode: False)  # Root may write anywhere.
    with pytest.raises(UnfitDatabase, match="may not write"):
        migrating.prepare(sqlite_url)


async def test_an_unknown_option_is_named(guessbot, postgres_url):
    code, output = await guessbot("check", DATABASE_URL=f"{written(postgres_url)}?colour=hunter2")
    assert code == 2 and "colour" in output and "hunter2" not in output


@pytest.mark.parametrize(("option", "seconds"), [("", "4"), ("&connect_timeout=30", "30")])
def test_a_providers_options_reach_the_driver(postgres_url, option, seconds):
    query = f"channelBinding=prefer&sslaccept=accept_invalid_certs{option}"
    url = config.database_url(f"{written(postgres_url)}?{query}")
    with opened(url) as engine, engine.connect() as db:
        assert db.connection.driver_connection.info.get_parameters()["connect_timeout"] == seconds


def test_a_schema_keeps_the_bot_apart_from_another_programs_tables(postgres_url):
    administer(postgres_url, "CREATE TABLE theirs (id int)", 'CREATE SCHEMA "Games"')
    url = config.database_url(f"{written(postgres_url)}?schema=Games")
    migrating.prepare(url)
    assert migrating.check(url) == "ready"


def test_check_foresees_that_the_tables_cannot_be_created(postgres_url):
    with pytest.raises(UnfitDatabase, match="no schema to create tables in"):
        migrating.check(config.database_url(f"{written(postgres_url)}?schema=missing"))


async def test_sql_ascii_holds_any_name(postgres_url, draws):
    recreate(postgres_url, "SQL_ASCII")
    migrating.prepare(postgres_url)
    async with opened_world(postgres_url, draws) as world:
        await world.member("Mia 🌸").guess(50, 1)
        assert [tuple(row) for row in await world.rows("SELECT DISTINCT name FROM totals")] == [
            ("Mia 🌸",)
        ]


@pytest.mark.parametrize("command", ["check", "run"])
async def test_an_encoding_that_lacks_some_names_is_refused(guessbot, postgres_url, command):
    recreate(postgres_url, "WIN1252")
    code, output = await guessbot(command, DATABASE_URL=written(postgres_url))
    assert code == 2 and "is in WIN1252" in output and "--encoding=UTF8" in output


@pytest.mark.parametrize("job", [migrating.check, migrating.prepare])
def test_an_old_sqlite_is_refused(monkeypatch, tmp_path, job):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(UnfitDatabase, match=r"needs 3\.35"):
        job(config.database_url(f"sqlite:///{tmp_path / 'new.db'}"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("job", [migrating.check, migrating.prepare])
def test_a_bot_can_write_while_the_whole_file_is_checked(sqlite_url, job):
    writes = []

    def write_meanwhile(_db, _cursor, statement, *_rest):
        if "quick_check" in statement:
            with closing(sqlite3.connect(sqlite_url.database, timeout=0)) as bot, bot:
                writes.append(bot.execute("DELETE FROM shared_state"))

    event.listen(Engine, "after_cursor_execute", write_meanwhile)
    try:
        job(sqlite_url)
    finally:
        event.remove(Engine, "after_cursor_execute", write_meanwhile)
    assert len(writes) == 1
