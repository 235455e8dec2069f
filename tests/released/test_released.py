import json
import shutil

import pytest
from sqlalchemy import URL

from guessbot.cli import main
from guessbot.storage.admin import migrating
from guessbot.wording.language import language
from tests.released.write import CHANNELS, HERE
from tests.world import opened_world

GAMES = {"1.0.0": 14, "1.1.0": 21, "1.2.0": 23, "1.3.0": 23}


@pytest.fixture(params=["sqlite", "copied to postgres"])
def released_url(request, release, tmp_path, monkeypatch, capsys):
    url = URL.create("sqlite", database=str(shutil.copy(HERE / f"{release}.db", tmp_path)))
    if request.param == "sqlite":
        migrating.prepare(url)
        return url
    target = request.getfixturevalue("postgres_url")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{url.database}")
    copy = ["copy-db", target.render_as_string(hide_password=False)]
    assert main(copy) == 0 and f"games: {GAMES[release]} rows" in capsys.readouterr().out
    assert main(copy) == 1 and "not empty" in capsys.readouterr().err
    return target


def old_buttons(world, release, player):
    posted = json.loads((HERE / f"{release}.json").read_text())

    async def press(card, label):
        """The old messages are not in this simulation, so a new one lends its button."""
        carrier = await player.at(world.at.get(card.split()[-1], world.channel))("learn")
        world.changes = {"data": {"custom_id": posted[card][label], "component_type": 2}}
        reply = await player.press(carrier, "Next")
        world.changes = {}
        return reply

    async def fill(card, label, **boxes):
        return await player.submit(await press(card, label), **boxes)

    return press, fill


@pytest.mark.parametrize("release", GAMES)
async def test_every_game_goes_on_and_every_posted_button_works(release, released_url, draws):
    async with opened_world(released_url, draws, CHANNELS) as world:
        await world.wait(4)

        def ann(card):
            return world.ann.at(world.at.get(card, world.channel))

        press, fill = old_buttons(world, release, world.ann)
        assert "· 5 wins" in await world.ann("leaderboard")
        assert "Keep going!" in await world.teacher("settings")
        assert language("de")("Guess my number") in (await world.bob.in_dm().type("?")).buttons
        assert "Best guesses: 1 of 1" in await press("won", "Review")
        assert "in 2 tries" in await fill("guess", "Guess", number=30)
        assert "Games: **6**" in await world.ann("stats")
        assert "from **1** to **1,000**" in await press("won", "Harder")
        assert "in 2 tries" in await world.ann.in_dm().type("60")
        assert "51 to 100" in await press("sneaky", "Give up")
        assert "Is your number 62?" in await press("think", "Lower")
        assert "lie once" in await press("lies", "Undo")
        done = await fill("practice", "Fill in row", low=51, high=100, mid=75, answer="c")
        assert "1 of 2 rows right first time" in done
        assert "win the race" in await fill("race", "Guess", number=700)
        assert "Cake" in world.posts(world.at["race"])[-1]
        assert "1 try so far" in await press("round", "Join")
        assert "You have finished" in await ann("round").guess(1)
        assert "Trace the search" in await press("tracing", "Join")
        assert "Place 1 of 1" in await press("ended", "My result")


@pytest.mark.parametrize("release", ["1.1.0", "1.2.0", "1.3.0"])
async def test_levels_puzzles_homework_and_contests_go_on(release, released_url, draws):
    async with opened_world(released_url, draws, CHANNELS) as world:
        await world.wait(4)
        press, fill = old_buttons(world, release, world.bob)
        assert "Today's puzzle" in world.posts(world.at["sneaky"])[0]
        assert "Streak: **1 day**" in await fill("daily in sneaky", "Guess", number=1)
        assert "in 2 tries" in await fill("level in think", "Guess", number=1)
        assert "`1`⭐⭐⭐ `2`⭐" in await world.bob("stats")
        assert "in 6 tries" in await fill("twist in lies", "Guess", number=1)
        assert "win the race" in await fill("endless in practice", "Guess", number=1)
        assert "**9** · **5**" in await fill("giveaway in race", "Enter", number=5)
        await world.teacher.at(world.at["race"])("giveaway end")
        assert (
            "Pie" in world.posts(world.at["race"])[-1]
            and "**5**" in world.posts(world.at["race"])[-1]
        )
        assert "Question 2 was right" in await fill("quiz in round", "Answer", number=6)
        assert "Question 3 of 6" in await press("homework in round", "Join")
        assert "taken you out" in await press("round", "Join")
        assert "can still play" in await press("ended", "My result")
        game = await press("duel in tracing", "Play")
        assert (await world.bob.fill(game, "Guess", number=40)).title == "A draw"
        assert "Duel" in await fill("challenge in tracing", "Accept", secret=1)


@pytest.mark.parametrize("release", ["1.2.0", "1.3.0"])
async def test_programs_hands_and_prizes_go_on(release, released_url, draws):
    async with opened_world(released_url, draws, CHANNELS) as world:
        await world.wait(4)
        press, fill = old_buttons(world, release, world.bob)
        assert "2 tries so far" in await world.bob.at(world.at["practice"]).guess(25)
        assert "in the race" in await press("beside a race in practice", "Go to the race")
        own = await world.teacher.at(world.at["lies"])("class report", student=world.bob.actor.user)
        assert "Found 1 of 100 secrets" in own and "guessed the wrong way" in own
        if release == "1.2.0":
            assert "Mark **1** of 100" in own  # Stored marks stay as they are.
            assert "Handed in" in await press("program in lies", "Swap the words")
        assert "Handed in" in await fill("task in lies", "Write", program="print(")
        assert f"<@{world.teacher.id}>" in await world.teacher("settings")
        press, _fill = old_buttons(world, release, world.teacher)
        question = await press("prize in lies", "Next winner")
        await world.teacher.press(question, "Pass it on")
        await world.wait(4)
        assert "🏆 **bob**" in world.posts(world.at["lies"])[-1]


@pytest.mark.parametrize("release", ["1.3.0"])
async def test_runs_shared_programs_and_marks_go_on(release, released_url, draws):
    async with opened_world(released_url, draws, CHANNELS) as world:
        await world.wait(4)
        _press, fill = old_buttons(world, release, world.bob)
        assert "75? » l\n88?" in await fill("run in lies", "Type", reply="l")
        press, _fill = old_buttons(world, release, world.ann)
        assert "bob's program" in await press("shared in lies", "Play")
        _press, fill = old_buttons(world, release, world.teacher)
        assert "Nearly" in await fill("student in lies", "Mark", mark=60, note="Nearly")
