from tests.chat.steps import play_best


async def test_best_play_climbs_all_ten(sqlite_world):
    ann, openings = sqlite_world.ann, []
    card = await ann("levels")
    for nth in range(1, 11):
        assert card.private and card.text.startswith(f"Level {nth} ·")
        openings.append(card.text)
        won = await play_best(sqlite_world, ann)
        assert (nth == 10 or f"**{3 * nth}** of 30" in won) and len(won.buttons) <= 4
        card = await ann.press(won, "Next level") if nth < 10 else won
    assert "last level" in card and "Next level" not in card.buttons
    assert "**-60** to **5**" in openings[3] and "**17 tries** left" in openings[7]


async def test_one_star_opens_nothing_and_progress_is_the_players_everywhere(world):
    ann = world.ann
    await ann("levels")
    poor = await ann.guess(10, 1)
    assert "two stars to pass" in poor and poor.buttons == ["Play again", "Review"]
    assert "Win level 1 with two stars" in await ann("levels", level=2)
    assert "from 1 to 10" in await ann("levels", level=11)
    await ann.press(poor, "Play again")
    await ann.guess(5, 2, 1)
    await ann("levels", level=1)
    assert "**3** of 30" in await ann.guess(10, 1)  # The best result stands.
    assert (await ann.in_dm()("levels")).title == "The classic"
    assert (await world.bob("levels")).title == "Warm-up"
    assert "Level stars" in await ann.in_dm()("stats") and "Level stars" in await ann("stats")


async def test_running_out_of_tries_loses(world):
    await world.ann("levels")
    assert "**1 try** left" in await world.ann.guess(10, 9, 8, 7, 6)
    lost = await world.ann.guess(5)
    assert "all 6 tries. My number was **1**" in lost and "two stars to pass" in lost


async def test_a_level_asks_before_it_replaces_a_game_and_goes_on_when_asked_for_again(world):
    await world.ann.guess(50)
    question = await world.ann("levels")
    level = await world.ann.press(question, "Start over")
    assert level.private and level.title == "Warm-up" and level.id == question.id
    await world.ann.guess(5)
    assert "**5 tries** left" in await world.ann("levels")


async def test_the_sneaky_bot_breaks_ties_by_chance_in_a_level(sqlite_world, draws):
    ann = sqlite_world.ann
    for _ in range(9):
        await ann("levels")
        await play_best(sqlite_world, ann)
    await ann("levels")
    draws += [1, 0]
    assert [(await ann.guess(number)).title for number in (64, 96)] == ["Too Low!", "Too High!"]
