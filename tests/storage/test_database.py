import asyncio
from threading import Barrier

from guessbot.storage import shared_state
from guessbot.storage.connecting import lock
from guessbot.storage.database import Database


async def test_two_processes_lose_no_update(url):
    def count_up(db):
        lock(db, 42)
        shared_state.write(db, "count", str(int(shared_state.read(db, "count") or 0) + 1))

    databases = [Database(url), Database(url)]

    async def keep_counting(database):
        for _ in range(10):
            await database.write(count_up)

    await asyncio.gather(*map(keep_counting, databases * 5))
    assert await databases[0].read(lambda db: shared_state.read(db, "count")) == "100"
    for database in databases:
        database.close()


async def test_a_lease_is_one_holders_until_it_lapses(url):
    database = Database(url)
    taken = [
        await database.write(lambda db, now=now: shared_state.lease(db, "x", now, 5))
        for now in (10, 14, 15)
    ]
    assert taken == [True, False, True]
    database.close()


async def test_a_deadlock_between_two_shared_commits_fails_no_move(postgres_url):
    databases, both_hold_one = [Database(postgres_url), Database(postgres_url)], Barrier(2)
    first_attempts = iter([True, True])

    def take(key):
        def work(db):
            lock(db, key)
            if next(first_attempts, False):
                both_hold_one.wait(30)
            return key

        return work

    orders = zip(databases, [(10, 20), (20, 10)], strict=True)
    writes = [database.write(take(key)) for database, keys in orders for key in keys]
    assert await asyncio.gather(*writes) == [10, 20, 20, 10]
    for database in databases:
        database.close()
