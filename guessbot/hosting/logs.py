"""The log, which holds no token and no password."""

import logging
import re


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # aiohttp's errors quote the proxy's whole URL.
        return re.sub(r"(://[^\s:/@]*):[^\s/@]+@", r"\1:***@", super().format(record))


def start() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter("%(asctime)s %(levelname)s %(message)s"))
    # Never DEBUG, at which discord.py logs interaction tokens.
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.getLogger("discord.shard").addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """A dropped connection is everyday news, and its name says enough."""
    if record.exc_info and record.exc_info[0]:
        record.msg, record.exc_info = f"{record.msg} ({record.exc_info[0].__name__})", None
    return True
