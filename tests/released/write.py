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
from guessbot.storage.admin import migrating
from tests.programs.samples import GAME, GUESSER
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
    cards |= await play_for_a_week(world, at)
    cards |= await write_programs(world, at)
    world.changes = {"locale": "de"}
    await bob.at(at["race"])("practice")
    return cards


async def play_for_a_week(world, at):
    """Bob's, beside Ann's games. Each name ends in its channel."""
    bob, teacher, cards = world.bob, world.teacher, {}
    await teacher("settings", daily=at["sneaky"])
    await bob.at(at["sneaky"])("daily")
    cards["daily in sneaky"] = await bob.at(at["sneaky"]).guess(50)
    await bob.at(at["think"])("levels")
    await bob.press(await bob.at(at["think"]).guess(5, 2, 1), "Next level")
    cards["level in think"] = await bob.at(at["think"]).guess(50)
    await bob.at(at["lies"])("play", twist="steep")
    cards["twist in lies"] = await bob.at(at["lies"]).guess(25)
    await teacher.at(at["practice"])("race endless", cooldown=0)
    cards["endless in practice"] = await bob.at(at["practice"]).guess(500)
    await teacher.at(at["race"])("giveaway start", prize="Pie", guesses=2)
    cards["giveaway in race"] = world.posts(at["race"])[-1]
    await bob.fill(cards["giveaway in race"], "Enter", number=9)
    await teacher.at(at["round"])("class start", homework=True, activity="quiz")
    cards["homework in round"] = world.posts(at["round"])[-1]
    cards["quiz in round"] = await bob.press(cards["homework in round"], "Join")
    await bob.fill(cards["quiz in round"], "Answer", number=5)
    await teacher.at(at["round"])("class remove", student=bob.actor.user)
    await teacher.at(at["ended"])("class extend", student=bob.actor.user)
    for name, one, other in (("duel", bob, teacher), ("challenge", world.ann, bob)):
        form = await one.at(at["tracing"])("duel", opponent=other.actor.user)
        cards[f"{name} in tracing"] = await one.submit(form, secret=30)
    await teacher.fill(
        await teacher.fill(cards["duel in tracing"], "Accept", secret=40), "Guess", number=30
    )
    return cards


async def write_programs(world, at):
    """Bob's too, and what a moderator does. Each name ends in its channel."""
    bob, teacher, cards = world.bob.at(at["lies"]), world.teacher.at(at["lies"]), {}
    await teacher("class start", homework=True, activity="guesser")
    cards["task in lies"] = await bob.press(world.posts(at["lies"])[-1], "Join")
    backwards = GUESSER.replace('"h"', '"x"').replace('"l"', '"h"').replace('"x"', '"l"')
    cards["program in lies"] = await bob.fill(cards["task in lies"], "Write", program=backwards)
    cards["run in lies"] = await bob.press(cards["program in lies"], "Run")
    await bob.fill(cards["run in lies"], "Type", reply="l")
    cards["student in lies"] = await teacher("class report", student=bob.actor.user)
    await teacher.fill(cards["student in lies"], "Mark", mark=55, note="Nearly")
    passed = await bob.submit(await bob("code", task="game"), program=GAME)
    cards["shared in lies"] = await bob.press(passed, "Share")
    await teacher("giveaway start", prize="Tea")
    for player, number in ((teacher, 2), (bob, 3)):
        await player.fill(world.posts(at["lies"])[-1], "Enter", number=number)
    await teacher("giveaway end")
    cards["prize in lies"] = world.posts(at["lies"])[-1]
    await teacher("settings", strike=teacher.actor.user)
    await bob.at(at["practice"])("play")
    cards["beside a race in practice"] = await bob.at(at["practice"]).guess(50)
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
