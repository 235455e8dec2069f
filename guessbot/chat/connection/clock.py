"""The bot's only clock, which is Discord's.

The host's own may be wrong by a year, or jump. So this one counts on from the monotonic clock, and
is set by what Discord sends. An id or a Date header proves that it is at least that late, and moves
the clock forward. Only a Date header can prove the clock ahead, and set it back.
"""

import logging
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import lru_cache
from types import SimpleNamespace

import aiohttp
import discord

log = logging.getLogger(__name__)

DATE_PRECISION = 1.25  # A header drops the fraction of its second, and servers differ a little.
WORST_DRIFT = 0.0005  # Seconds a second. A poor crystal is ten times better.
FRESH_FOR = 20
WORTH_A_WARNING = 30


@dataclass
class _Setting:
    offset: float  # From the monotonic clock.
    checked_at: float
    by_discord: bool = False
    host_is_wrong: bool = False


def _by_the_host() -> _Setting:
    moment = time.monotonic()
    return _Setting(discord.utils.utcnow().timestamp() - moment, moment)


_setting = _by_the_host()


def now() -> float:
    return time.monotonic() + _setting.offset


def doubt() -> float:
    """How far ahead the clock may have drifted since Discord last gave the time."""
    return (time.monotonic() - _setting.checked_at) * WORST_DRIFT


def is_fresh() -> bool:
    """Whether Discord has given the time so lately that it is not worth reading again."""
    return _setting.by_discord and time.monotonic() - _setting.checked_at < FRESH_FOR


def start() -> None:
    """Go by the host until Discord's first answer, which comes before anything is stored."""
    global _setting
    _setting = _by_the_host()


def time_of(new_id: int) -> float:
    """When Discord made an id that it has just sent us."""
    moment = ((new_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
    _catch_up(moment)
    return moment


def listener() -> aiohttp.TraceConfig:
    """Reads the Date of every answer, the gateway's handshake included."""
    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(_note_start)
    trace.on_request_end.append(_note_date)
    return trace


async def _note_start(_session: object, request: SimpleNamespace, _details: object) -> None:
    request.began = time.monotonic()


async def _note_date(
    _session: object, request: SimpleNamespace, details: aiohttp.TraceRequestEndParams
) -> None:
    # An error page may be a proxy's own.
    date = _read_date(details.response.headers.get("Date")) if details.response.ok else None
    if date is None:
        return
    _setting.checked_at, _setting.by_discord = time.monotonic(), True
    if request.began + _setting.offset > date + DATE_PRECISION:
        _setting.offset = date - time.monotonic()
    _catch_up(date)


@lru_cache(maxsize=1)
def _read_date(header: str | None) -> float | None:
    try:
        return parsedate_to_datetime(header or "").timestamp()
    except ValueError:
        return None


def _catch_up(moment: float) -> None:
    _setting.offset = max(_setting.offset, moment - time.monotonic())
    error = discord.utils.utcnow().timestamp() - now()
    if abs(error) > WORTH_A_WARNING and not _setting.host_is_wrong:
        _setting.host_is_wrong = True
        log.warning(
            "This machine's clock is %.0f seconds %s Discord's. Games go by Discord's.",
            abs(error),
            "ahead of" if error > 0 else "behind",
        )
    elif abs(error) < WORTH_A_WARNING / 2:
        _setting.host_is_wrong = False
