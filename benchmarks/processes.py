"""Starting real bot processes, which can reach the stand-in and nothing else."""

import asyncio
import os
import socket
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.stand_in import TOKEN, StandIn

HERE = Path(__file__).parent
BOT = HERE.parent / "bot.py"
FLOOR = HERE / "floor.py"
INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")  # So no setting of the host's leaks in.
IDLE_CPU_SECONDS = 0.045
LOGINS_IN_A_ROW = 50


def environment(port: int, **settings: str) -> dict[str, str]:
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    redirect = {"PYTHONPATH": str(HERE / "redirect"), "STAND_IN_PORT": str(port)}
    return inherited | redirect | {"DISCORD_TOKEN": TOKEN} | settings


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


async def until(condition: Callable[[], object], seconds: float = 60) -> None:
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system + times.children_user + times.children_system


@dataclass
class Bot:
    process: asyncio.subprocess.Process
    log_file: Path

    @property
    def log(self) -> str:
        return self.log_file.read_text()

    @property
    def cpu_seconds(self) -> float:
        return sum(self._of_each_process(_cpu_seconds))

    @property
    def megabytes(self) -> float:
        return sum(self._of_each_process(lambda each: each.memory_info().rss)) / 1e6

    async def falls_idle(self) -> None:
        """Wait for half a second in which it hardly works."""
        while True:
            before = self.cpu_seconds
            await asyncio.sleep(0.5)
            if self.cpu_seconds - before < IDLE_CPU_SECONDS:
                return

    @asynccontextmanager
    async def memory_watched(self) -> AsyncIterator[list[float]]:
        """Gives a list that fills with readings in megabytes."""
        readings = [self.megabytes]

        async def watch() -> None:
            while True:
                await asyncio.sleep(0.02)
                readings.append(self.megabytes)

        watching = asyncio.create_task(watch())
        try:
            yield readings
        finally:
            watching.cancel()

    def _of_each_process(self, read: Callable[[psutil.Process], float]) -> list[float]:
        """Work that is handed to a child process is not free."""
        parent = psutil.Process(self.process.pid)
        figures = [read(parent)]
        for child in parent.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                figures.append(read(child))
        return figures


@asynccontextmanager
async def started(
    port: int, folder: Path, script: Path = BOT, **settings: str
) -> AsyncIterator[Bot]:
    """A process in this working folder. It is killed on leaving, if it still runs."""
    with tempfile.NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            script,
            cwd=folder,
            env=environment(port, **settings),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        yield Bot(process, Path(log.name))
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


@asynccontextmanager
async def running(
    discord: StandIn, folder: Path, script: Path = BOT, **settings: str
) -> AsyncIterator[Bot]:
    """The same, once it has logged in."""
    logins = len(discord.gateway.logins)
    if logins and logins % LOGINS_IN_A_ROW == 0:
        _forget_logins(folder)
    async with started(discord.port, folder, script, **settings) as bot:
        await until(
            lambda: len(discord.gateway.logins) > logins or bot.process.returncode is not None
        )
        assert bot.process.returncode is None, bot.log
        yield bot


def _forget_logins(folder: Path) -> None:
    """The bot would ration a long run's restarts to one in 100 s."""
    if (path := folder / "guessbot.db").exists():
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("DELETE FROM shared_state WHERE name = 'logins'")


@asynccontextmanager
async def two_shards(discord: StandIn, folder: Path, url: str) -> AsyncIterator[tuple[Bot, Bot]]:
    """Two processes on one database, started at the same moment."""
    shared = {"DATABASE_URL": url, "SHARD_COUNT": "2"}
    async with (
        started(discord.port, folder, BOT, SHARD_IDS="0", **shared) as first,
        started(discord.port, folder, BOT, SHARD_IDS="1", **shared) as second,
    ):
        await until(lambda: len(discord.gateway.logins) == 2)
        yield first, second
