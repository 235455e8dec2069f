import gc
import os
import secrets
import shutil
import uuid
from collections import Counter
from contextlib import contextmanager

import pytest
from hypothesis import settings
from sqlalchemy import URL, create_engine

from guessbot import config
from guessbot.storage.admin import migrating
from tests.world import opened_world

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

if os.access("/dev/shm", os.W_OK):  # In memory, a commit does not wait for the disk.
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_collection_finish():
    gc.freeze()  # Or each collection would sift all that has been imported.
    gc.set_threshold(10_000, 5, 5)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipping is not allowed: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    """A line for each reason to skip, where -rs would print one for each test."""
    skipped = terminalreporter.stats.get("skipped", [])
    for reason, count in Counter(report.longrepr[2] for report in skipped).items():
        terminalreporter.write_line(f"{count} × {reason}")


@contextmanager
def new_database(template="template1"):
    """On the server in TEST_POSTGRES_URL."""
    if not os.environ.get("TEST_POSTGRES_URL"):
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    server, name = config.database_url(os.environ["TEST_POSTGRES_URL"]), f"t{uuid.uuid4().hex}"
    admin = create_engine(server, isolation_level="AUTOCOMMIT", pool_pre_ping=True)
    with admin.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield server.set(database=name)
    with admin.connect() as db:
        db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@pytest.fixture
def postgres_url():
    """An empty one."""
    with new_database() as url:
        yield url


@pytest.fixture(scope="session")
def migrated_postgres():
    with new_database() as url:
        migrating.prepare(url)
        yield url.database


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "guessbot.db"
    migrating.prepare(URL.create("sqlite", database=str(path)))
    return path


@pytest.fixture
def sqlite_url(tmp_path, migrated_file):
    return URL.create("sqlite", database=str(shutil.copy(migrated_file, tmp_path)))


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    """A migrated database of each kind."""
    if request.param == "sqlite":
        yield request.getfixturevalue("sqlite_url")
    else:
        with new_database(request.getfixturevalue("migrated_postgres")) as copy:
            yield copy


@pytest.fixture
def draws(monkeypatch):
    """Loaded dice: what `secrets.randbelow` gives next. When they run out, it gives 0."""
    queued = []
    monkeypatch.setattr(secrets, "randbelow", lambda _size: queued.pop(0) if queued else 0)
    return queued


@pytest.fixture
async def world(url, draws):
    async with opened_world(url, draws) as opened:
        yield opened


@pytest.fixture
async def sqlite_world(sqlite_url, draws):
    """For what does not depend on the kind of database."""
    async with opened_world(sqlite_url, draws) as opened:
        yield opened
