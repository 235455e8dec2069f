"""Finding deleted boards, of which Discord tells only a bot that takes all of a server's chat.

A command makes its channel's boards due, and drawing one that is gone posts it again.
"""

import time

from guessbot.chat.connection.clock import now
from guessbot.service.events import jobs
from guessbot.storage.database import Database

REST = 15  # Between two checks of a channel, as each costs a request that changes nothing.


class DeletionCheck:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.channels: set[int] = set()  # Those with a command since their last check.
        self._resting: dict[int, float] = {}

    async def check(self) -> None:
        moment = time.monotonic()
        self._resting = {each: until for each, until in self._resting.items() if until > moment}
        due = self.channels - self._resting.keys()
        self.channels -= due
        if due and (unchanged := await self._database.read(lambda db: jobs.at_rest(db, due))):
            self._resting |= {event.channel_id: moment + REST for event in unchanged}
            ids = [event.id for event in unchanged]
            await self._database.write(lambda db: jobs.redraw(db, ids, now()))
