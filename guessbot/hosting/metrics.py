"""/healthz and Prometheus' /metrics. No label holds an id."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from guessbot.chat.client import GuessBot
from guessbot.config import BadSetting
from guessbot.storage import shared_state
from guessbot.storage.connecting import Unavailable

SAMPLE_SECONDS = 0.5
PROBE_SECONDS = 2
BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5)


class Metrics:
    def __init__(self, bot: GuessBot) -> None:
        self._bot = bot
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._interactions = Counter(
            "guessbot_interactions", "Interactions", ["command", "outcome"], registry=registry
        )
        self._replies = Histogram(
            "guessbot_reply_seconds", "From arrival to reply", buckets=BUCKETS, registry=registry
        )
        self._delay = Histogram(
            "guessbot_loop_delay_seconds", "Event-loop delay", buckets=BUCKETS, registry=registry
        )

    def observe(self, name: str, outcome: str, seconds: float) -> None:
        self._interactions.labels(name, outcome).inc()
        self._replies.observe(seconds)

    async def watch_loop(self) -> None:
        while True:
            due = time.perf_counter() + SAMPLE_SECONDS
            await asyncio.sleep(SAMPLE_SECONDS)
            self._delay.observe(max(0, time.perf_counter() - due))

    async def scrape(self, _request: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(self._registry), headers=headers)

    async def health(self, _request: web.Request) -> web.Response:
        bot = self._bot
        gateway = bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
        try:
            await asyncio.wait_for(bot.database.write(shared_state.probe), PROBE_SECONDS)
            database = True
        except (Unavailable, TimeoutError):
            database = False
        state = {"gateway": gateway, "database": database, "timer": bot.timer.is_working}
        return web.json_response(state, status=200 if all(state.values()) else 503)


@asynccontextmanager
async def served(bot: GuessBot) -> AsyncIterator[None]:
    metrics, app = Metrics(bot), web.Application()
    app.add_routes([web.get("/healthz", metrics.health), web.get("/metrics", metrics.scrape)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    host, port = bot.config.metrics_host, bot.config.metrics_port
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        await runner.cleanup()
        raise BadSetting(
            f"Cannot listen on METRICS_HOST {host}, METRICS_PORT {port}: {error}"
        ) from error
    bot.observe = metrics.observe
    watcher = asyncio.create_task(metrics.watch_loop())
    try:
        yield
    finally:
        watcher.cancel()
        await runner.cleanup()
