from types import SimpleNamespace

from guessbot.chat.connection.clock import DATE_PRECISION
from guessbot.chat.connection.logins import RATION, take_turn
from guessbot.storage.database import Database

DAY = 86400


async def test_a_crash_loop_stays_under_discords_thousand_logins_a_day(url):
    def crash_loop(db):
        now, logins = 1e9, []
        while len(logins) < 1001:
            now += 0.1 + RATION.wait(db, now + 0.1)
            RATION.take(db, now)
            logins.append(now)
        return logins

    database = Database(url)
    logins = await database.write(crash_loop)
    assert logins[999] - logins[0] > DAY and logins[50] - logins[0] < 10
    assert await database.read(lambda db: RATION.wait(db, logins[-1] + 100)) < 0.001
    database.close()


async def test_processes_log_in_five_seconds_apart_though_their_clocks_differ(url, monkeypatch):
    database, clock = Database(url), SimpleNamespace(now=1e9 - DATE_PRECISION)

    async def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr("guessbot.chat.connection.logins.now", lambda: clock.now)
    monkeypatch.setattr("guessbot.chat.connection.logins.asyncio", SimpleNamespace(sleep=sleep))
    await take_turn(database, among_processes=True)
    clock.now = 1e9  # The same moment, by a clock that is right.
    await take_turn(database, among_processes=True)
    assert clock.now - 1e9 >= 5
    database.close()
