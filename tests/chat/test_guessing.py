import pytest

from guessbot.engine.span import LIMIT
from tests.chat.steps import all_commands

DAY = 86400


async def test_secret_8_in_0_to_99(world):
    world.secrets(8, low=0)
    start = await world.ann("play", low=0, high=99)
    assert "at most 7 guesses" in start
    replies = [await world.ann.guess(number) for number in (35, 15, 10, 5, 7, 8)]
    assert [reply.title for reply in replies[:5]] == ["Too High!"] * 3 + ["Too Low!"] * 2
    assert "You guessed **35**" in replies[0]
    assert "1 try so far.\nStill possible: **0 to 34**\n`███████░░░░░░░░░░░░░`" in replies[0]
    assert "Too High" not in replies[3]
    win = replies[5]
    assert "Correct! It was 8\nYou guessed it in 6 tries: 35 → " in win
    assert "Not very impressive." in win
    assert "⭐⭐\n\nWith 0 to 14 left, **7** was a better guess than **10**." in win
    assert not win.private and "ann's game" in win


async def test_a_first_guess_starts_a_game_and_may_win_it(world):
    world.secrets(42, 7)
    win = await world.ann.guess(42)
    assert "You guessed it in 1 try." in win and "That was lucky!" in win
    assert "Good Job." in await world.ann.guess(50, 7)


async def test_a_guess_is_one_request_to_discord(sqlite_world):
    before = len(sqlite_world.env.http_requests)
    await sqlite_world.ann.guess(50)
    assert len(sqlite_world.env.http_requests) == before + 1


async def test_players_and_channels_are_independent(world):
    world.secrets(10, 90, 60)
    other = world.guild.create_text_channel("other")
    assert (await world.ann.guess(50)).title == "Too High!"
    assert (await world.bob.guess(50)).title == "Too Low!"
    assert "1 try so far" in await world.ann.at(other).guess(50)
    assert "2 tries" in await world.ann.guess(10)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("101", "outside the range"),
        ("50", "already tried"),
        ("7.5", "not a whole number"),
        ("5 6", "more than one number"),
        ("9" * 100, "too long"),
        ("@everyone **x", r"“\@everyone \*\*x”"),
    ],
)
async def test_a_bad_guess_is_explained_privately_and_costs_no_try(sqlite_world, typed, cause):
    await sqlite_world.ann.guess(50)
    refusal = await sqlite_world.ann.guess(typed)
    assert refusal.private and cause in refusal
    assert "2 tries so far" in await sqlite_world.ann.guess(20)


async def test_a_refused_first_guess_starts_no_game(world):
    await world.ann.guess(500)
    assert "no game here" in await world.ann("quit")


async def test_a_guess_that_was_ruled_out_counts_and_is_pointed_out(world):
    reply = await world.ann.guess(50, 70)
    assert "was ruled out" in reply and "2 tries so far" in reply
    assert "**1 to 49**" in reply


async def test_ranges(world):
    assert "from **-50** to **50**" in await world.ann("play", low=50, high="−50")
    assert "at most 30 guesses" in await world.ann("play", high="1.000.000.000")
    assert "at most 51 guesses" in await world.ann("play", low=-LIMIT, high=LIMIT)
    assert "low is 200 and high is 100" in await world.ann("play", low=200)
    assert "A bound must lie between" in await world.ann("play", high=LIMIT + 1)


async def test_quitting_shows_the_secret(world):
    world.secrets(77)
    await world.ann.guess(50)
    assert "You gave up. My number was **77**" in await world.ann("quit")
    assert (await world.ann("quit")).private


async def test_200_tries_end_the_game_and_its_review_fits_on_the_largest_range(sqlite_world):
    ann = sqlite_world.ann
    await ann("play", low=-LIMIT, high=LIMIT)
    last = await ann.guess(*range(LIMIT - 200, LIMIT))
    assert "all 200 tries" in last and "-1,000,000,000,000,000**" in last
    page = await ann.press(last, "Review")
    for _ in range(28):
        assert len(page.text) < 2000 and page.buttons == ["Next", "Back"]
        await ann.press(page, "Next")
    assert "`200`" in page and "`1`" in await ann.press(page, "Next")


@pytest.mark.parametrize("swept", [False, True])
async def test_an_idle_game_ends_and_its_player_is_told_once(world, swept):
    world.secrets(77, 20)
    await world.ann.guess(50)
    await (world.restart(down_for=7 * DAY) if swept else world.skip(7 * DAY))
    reply = await world.ann.guess(50)
    assert reply.private and "After 7 idle days" in reply and "My number was **77**" in reply
    assert "1 try so far" in await world.ann.guess(10)


async def test_an_idle_games_button_says_so_and_a_move_keeps_a_game_alive(world):
    anns, _ = await world.ann.guess(50), await world.bob.guess(50)
    await world.restart(down_for=6 * DAY)
    await world.bob.guess(40)
    await world.restart(down_for=DAY)
    assert "After 7 idle days" in await world.ann.press(anns, "Give up")
    assert "3 tries so far" in await world.bob.guess(30)


async def test_the_sneaky_bot(world):
    start = await world.ann("play", sneaky=True)
    assert "no number" in start and "Seal" not in start
    win = await world.ann.guess(50, 75, 88, 82, 79, 77, 76)
    assert "7 tries" in win and "Good Job." in win
    assert "luck" not in win and "lies:True" in win
    assert "Best guesses: 7 of 7" in await world.ann.press(win, "Review")
    await world.ann.press(win, "Play again")
    assert "never picked a number" in await world.ann("quit")


async def test_no_reply_pings_and_names_stay_text(sqlite_world):
    card = await sqlite_world.member("@everyone **x").guess(50)
    assert card.embed.author.name.startswith("@everyone **x's game")
    (callback,) = sqlite_world.requests("POST", "/callback")
    assert callback.json["data"]["allowed_mentions"] == {"parse": []}


async def test_without_embed_links_a_card_is_plain_text(sqlite_world):
    sqlite_world.changes = {"app_permissions": "0"}
    card = await sqlite_world.member("**x").guess(50)
    assert card.title is None and "**Too High!**" in card and r"\*\*x's game" in card


async def test_where_the_app_is_only_user_installed(world):
    world.changes = {"guild_id": "1234567890"}
    assert (await world.ann.guess(50)).title == "Too High!"
    assert await world.rows("SELECT guild_id FROM games WHERE NOT ranked") == [(None,)]
    for command in (
        "race start",
        "race stop",
        "class start",
        "class end",
        "class report",
        "leaderboard",
        "settings",
    ):
        assert "member of this server" in await world.teacher(command)


async def test_help_is_private_and_every_command_in_it_is_clickable(sqlite_world):
    await sqlite_world.restart()
    assert "`/settings`" in await all_commands(sqlite_world.ann)
    card = await all_commands(sqlite_world.teacher)
    assert card.private
    for command in sqlite_world.env.backend.commands[None].values():
        if command["name"] != "help":
            assert f"</{command['name']}" in card and f":{command['id']}>" in card


async def test_solo_commands_are_offered_everywhere_and_the_rest_in_servers(sqlite_world):
    (registration,) = sqlite_world.requests("PUT", "/commands")
    for command in registration.json:
        in_servers = command["name"] in ("class", "giveaway", "race", "leaderboard", "settings")
        assert command["contexts"] == ([0] if in_servers else [0, 1, 2])
        assert command["integration_types"] == [0, 1]
