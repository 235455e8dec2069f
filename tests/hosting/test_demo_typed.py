"""Commands typed in full in the demo, read by the options that the bot registers."""

import asyncio

import pytest

from guessbot.hosting.demo.page import Page
from guessbot.hosting.demo.stage import open_stage
from guessbot.hosting.demo.typed import Mistyped, read_command

IDS = {"@ada": 7, "@ada (scripted)": 7, "#classroom": 9}


@pytest.fixture(scope="module")
def commands():
    async def registered():
        async with open_stage(dm=False) as stage, Page(stage).preview as preview:
            return preview._python.command_catalog["entries"]

    return asyncio.run(registered())


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("/daily", {}),
        ("/guess 1 000", {"number": "1 000"}),
        ("/Guess  Number: -5 ", {"number": "-5"}),
        ("/play 1000 twist:Blind", {"high": "1000", "twist": "blind"}),
        ("/play 1 100", {"low": "1", "high": "100"}),
        ("/play 1-100", {"low": "1", "high": "100"}),
        ("/play from -50 to -5", {"low": "-50", "high": "-5"}),
        ("/play -50 -5", {"low": "-50", "high": "-5"}),
        ("/play 1 000 000", {"high": "1 000 000"}),
        ("/play 1,100", {"high": "1,100"}),
        ("/play 5", {"high": "5"}),
        ("/play 0 Sneaky 1k", {"low": "0", "high": "1k", "sneaky": True}),
        ("/play high:1000 sneaky", {"high": "1000", "sneaky": True}),
        ("/play high 50 low=5", {"high": "50", "low": "5"}),
        ("/think lies:yes 1000", {"lies": True, "high": "1000"}),
        ("/answer higher", {"reply": "h"}),
        ("/answer Correct", {"reply": "c"}),
        ("/watch 73", {"secret": "73"}),
        ("/watch 73 1 500", {"secret": "73", "low": "1", "high": "500"}),
        ("/duel opponent:@Ada (scripted)", {"opponent": "7"}),
        ("/duel Ada 1 50", {"opponent": "7", "low": "1", "high": "50"}),
        ("/giveaway start A high 5 guesses:2", {"prize": "A high 5", "guesses": "2"}),
        ("/race start 10 min no hints", {"duration": "10 min", "hints": False}),
        ("/race start 500 prize:2 hats", {"high": "500", "prize": "2 hats"}),
        ("/class start quiz homework 2d", {"activity": "quiz", "homework": True, "duration": "2d"}),
        ("/class extend ada 5", {"student": "7", "duration": "5"}),
        ("/leaderboard this week", {"period": "week"}),
        ("/settings daily #classroom", {"daily": "9"}),
    ],
)
def test_what_a_newcomer_means(commands, text, options):
    assert read_command(text, commands, IDS)[1] == options


def test_every_choice_and_switch_works_by_name_and_alone(commands):
    for command in commands:
        needed = [f"{o['name']}:ada" for o in command["options"] if o["required"]]
        for option in command["options"]:
            name = option["name"]
            ways = {f"{name}:{c[key]}": c["value"] for c in option["choices"] for key in c}
            ways |= {c["value"]: c["value"] for c in option["choices"]}
            if option["type"] == "boolean":
                ways = {name: True, f"{name}:False": False}
            for way, value in ways.items():
                text = " ".join(
                    [command["invocation"], way, *([] if option["required"] else needed)]
                )
                assert read_command(text, commands, IDS)[1][name] == value, text


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("/", "no such command"),
        ("/dance", "no such command"),
        ("/class", "`/class start`"),
        ("/guess", "`/guess number:…`"),
        ("/daily 5", "`/daily`"),
        ("/play snaeky", "sneaky:…"),
        ("/play 1 50 100", "Type it like this"),
        ("/answer number", "`reply:h`"),
        ("/answer too high", "`reply:l`"),
        ("/think lies:maybe", "`lies:true`"),
        ("/duel Zed", "`opponent:ada`"),
    ],
)
def test_what_is_unclear_gets_advice(commands, text, advice):
    with pytest.raises(Mistyped, match=advice):
        read_command(text, commands, IDS)
