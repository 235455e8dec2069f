import os
import secrets
import shutil
import uuid
from collections import Counter

import pytest
from hypothesis import settings
from sqlalchemy import URL, create_engine

from guessbot import config
from guessbot.storage import migrating
from tests.world import opened_world

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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


@pytest.fixture
def postgres_url():
    """A new, empty database on the server in TEST_POSTGRES_URL."""
    if not os.environ.get("TEST_POSTGRES_URL"):
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    server, name = config.database_url(os.environ["TEST_POSTGRES_URL"]), f"t{uuid.uuid4().hex}"
    admin = create_engine(server, isolation_level="AUTOCOMMIT", pool_pre_ping=True)
    with admin.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
    yield server.set(database=name)
    with admin.connect() as db:
        db.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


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
    chosen = request.getfixturevalue(f"{request.param}_url")
    if request.param == "postgres":
        migrating.prepare(chosen)
    return chosen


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
