import shutil
import sqlite3
from contextlib import closing

from sqlalchemy import URL

from guessbot.storage.admin import migrating
from tests.chat.steps import DAY, win_daily
from tests.released.write import CHANNELS, HERE
from tests.world import opened_world


async def test_a_stored_streak_carries_on_across_a_missed_day(tmp_path, draws):
    """That release's one puzzle is still in play, so it is given a win as that stored them."""
    path = shutil.copy(HERE / "1.1.0.db", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE games SET moves = '[[1, \"c\"]]', status = 'won', ended_at = started_at,"
            " streak = 40 WHERE mode = 'daily'"
        )
    url = URL.create("sqlite", database=str(path))
    migrating.prepare(url)
    async with opened_world(url, draws, CHANNELS) as world:
        await world.skip(2 * DAY)
        assert "Streak: **41 days**" in await win_daily(world, world.bob.in_dm())
