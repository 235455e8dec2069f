"""Add this release's database: `python -m tests.released.write`."""

import asyncio
import json
import secrets
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL

from guessbot import __version__
from guessbot.storage import migrating
from tests.world import opened_world

HERE = Path(__file__).parent

CHANNELS = ("sneaky", "think", "lies", "practice", "race", "round", "tracing", "ended")


async def play(world, at):
    """Returns the cards whose buttons must go on working."""
    ann, bob, teacher = world.ann, world.bob, world.teacher
    await teacher("settings", slow="Keep going!")
    world.secrets(*[50] * 5)
    for _ in range(5):
        won = await ann.guess(50)
    world.secrets(30, 60)
    cards = {"won": won, "guess": await ann.guess(50)}
    await ann.in_dm().guess(50)
    await ann.at(at["sneaky"])("play", sneaky=True)
    cards["sneaky"] = await ann.at(at["sneaky"]).guess(50)
    for name in ("think", "lies"):
        await ann.at(at[name])("think", lies=name == "lies")
        cards[name] = await ann.at(at[name])("answer", reply="h")
    cards["practice"] = await ann.at(at["practice"])("practice", secret=75)
    for mid in (51, 50):
        await ann.fill(cards["practice"], "Fill in row", low=1, high=100, mid=mid, answer="h")
    world.secrets(700)
    await teacher.at(at["race"])("race start", prize="Cake", repeat=2, cooldown=0)
    cards["race"] = await bob.at(at["race"]).guess(500)
    for name in ("round", "tracing", "ended"):
        await teacher.at(at[name])(
            "class start", games=1, activity="practice" if name == "tracing" else "guess"
        )
        cards[name] = world.posts(at[name])[-1]
        await ann.press(cards[name], "Join")
    await ann.at(at["round"]).guess(50)
    await ann.at(at["ended"]).guess(50, 1)
    await teacher.at(at["ended"])("class end")
    cards["ended"] = world.posts(at["ended"])[-1]
    world.changes = {"locale": "de"}
    await bob("help")
    return cards


async def main():
    draws = []
    secrets.randbelow = lambda _size: draws.pop(0) if draws else 0
    target = HERE / f"{__version__}.db"
    with tempfile.TemporaryDirectory() as folder:
        url = URL.create("sqlite", database=f"{folder}/guessbot.db")
        migrating.prepare(url)
        async with opened_world(url, draws, CHANNELS) as world:
            cards = await play(world, world.at)
        with closing(sqlite3.connect(url.database)) as db:
            db.execute("VACUUM INTO ?", [str(target)])  # It refuses to overwrite.
    buttons = {name: card.custom_ids for name, card in cards.items()}
    target.with_suffix(".json").write_text(json.dumps(buttons, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(main())
