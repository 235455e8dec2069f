"""Waiting for things that may never happen, and putting the outcome into words."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from statistics import median, quantiles

from benchmarks.processes import until
from benchmarks.stand_in import Reply

NEARBY, FAR = 0.1, 0.2  # Round trips to Discord, in seconds.


async def seconds_until(condition: Callable[[], object], patience: float) -> float | None:
    began = time.perf_counter()
    with suppress(TimeoutError):
        await until(condition, patience)
        return time.perf_counter() - began
    return None


async def shown_within(patience: float, asks: Iterable[Awaitable[Reply]]) -> list[Reply]:
    """Ask all at once. Leaves out what was lost, or is still "thinking" when patience ends."""
    done, pending = await asyncio.wait(map(asyncio.ensure_future, asks), timeout=patience)
    for task in pending:
        task.cancel()
    return [task.result() for task in done if not task.result().lost]


def after(seconds: float | None, patience: float) -> str:
    return f"not within {patience:.0f} s" if seconds is None else f"after {seconds:.1f} s"


def spread(waits: Iterable[float]) -> str:
    ms = [1000 * seconds for seconds in waits]
    if not ms:
        return "none"
    p99 = quantiles(ms, n=100, method="inclusive")[98] if len(ms) > 1 else ms[0]
    return f"median {median(ms):,.1f} ms, 99% within {p99:,.0f} ms, slowest {max(ms):,.0f} ms"
