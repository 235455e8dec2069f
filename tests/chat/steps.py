"""What players do in the plain game and in contests."""

import re
import shlex
import subprocess
import sys

from guessbot.engine.skill import best_now
from guessbot.storage import games
from tests.chat.classroom import start_race

DAY, HOUR = 86400, 3600


async def win_daily(world, player):
    await player("daily")
    return await play_best(world, player)


def daily_posts(world):
    return [post for post in world.posts() if post.title == "Today's puzzle"]


async def delete_data(player):
    card = await player("privacy")
    await player.press(card, "Delete")
    return await player.press(card, "Delete everything")


async def next_day(world, days=1):
    await world.restart(down_for=days * DAY)
    await world.wait(5)


async def challenge(challenger, opponent, secret=30, **options):
    form = await challenger("duel", opponent=opponent.actor.user, **options)
    return await challenger.submit(form, secret=secret)


async def begin_duel(world):
    """Ann must find 50 and Bob 25. Returns the public card, and then theirs."""
    public = await challenge(world.ann, world.bob, 25)
    bobs = await world.bob.fill(public, "Accept", secret=50)
    return public, await world.ann.press(public, "Play"), bobs


async def start_giveaway(world, secret=5000, **options):
    world.secrets(secret)
    assert "giveaway is on" in await world.teacher("giveaway start", prize="Cake", **options)
    return world.posts()[-1]


async def enter(player, board, number):
    return await player.fill(board, "Enter", number=number)


def pinged(world):
    """By the last thing that the bot posted."""
    post = world.requests("POST", "/messages")[-1].json
    return post.get("content"), [*map(int, post["allowed_mentions"].get("users", []))]


async def entered_by(world, board, **numbers):
    players = [world.member(name) for name in numbers]
    for player, number in zip(players, numbers.values(), strict=True):
        assert "You're in" in await enter(player, board, number)
    return players


def leave(world, *players):
    for player in players:
        world.env.backend.remove_member(world.guild.id, player.id)


def winners(world):
    return [post for post in world.posts() if post.title == "The giveaway has a winner"]


async def win(world, player, times, secret=50):
    """At the first try, which wastes nothing from 37 to 64."""
    for _ in range(times):
        world.secrets(secret)
        await player.guess(secret)


async def win_race(world, winner, other):
    await start_race(world, 7)
    await other.guess(8)
    await winner.guess(7)
    assert "over" in await other.guess(9)


async def duel(world, anns_guesses, bobs_guesses):
    """Both have to find 1."""
    form = await world.ann("duel", opponent=world.bob.actor)
    card = await world.ann.submit(form, secret=1)
    await world.bob.fill(card, "Accept", secret=1)
    for player, guesses in ((world.ann, anns_guesses), (world.bob, bobs_guesses)):
        await player.press(card, "Play")
        await player.guess(*guesses)


async def play_best(world, player):
    """Returns the last card of their newest game."""
    while True:
        ((game_id,),) = await world.rows("SELECT max(id) FROM games")
        game = await world.env.bot.database.read(lambda db, id=game_id: games.by_id(db, id))
        card = await player.guess(best_now(game.play).low)
        if "Guess" not in card.buttons:
            return card


def run_check_command(card):
    _python, *arguments = shlex.split(re.search(r"python3 -c .*", card.text)[0])
    return subprocess.check_output([sys.executable, *arguments], text=True).strip()


def seals(card):
    return re.findall(r"Seal ([0-9a-f]{32})", card.text)


async def pass_on(world, result):
    return await world.teacher.press(await world.teacher.press(result, "Next winner"), "Pass it on")


async def all_commands(player):
    return await player.press(await player("help"), "All commands")


def listed(leaderboard):
    """Less the small print that says what it ranks by."""
    return re.sub(r"\n\*[^*].*", "", leaderboard.embed.description)
