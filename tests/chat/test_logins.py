from guessbot.chat.connection.logins import RATION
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
