"""The demo in a real browser: first as a process, and then with the test moving its clock."""

import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from benchmarks.processes import BOT
from tests.hosting.browser import DESKTOP, PHONE, needs_chromium, staged, tab_at

pytestmark = needs_chromium


@asynccontextmanager
async def process(folder, *flags):
    command = [sys.executable, BOT, "demo", "--no-browser", *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = demo.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            async with tab_at(url) as tab:
                yield tab
        finally:
            demo.terminate()
            demo.communicate()
    assert demo.returncode == 0 and list(folder.iterdir()) == []


async def ada_guesses(stage, live, number):
    async with live.between_moves():
        await stage.classmates[0].slash(stage.channel, "quit")  # Only a first guess is public.
        await stage.classmates[0].slash(stage.channel, "guess", number=str(number))


async def test_a_class_comes_to_life_today_with_nothing_pressed(tmp_path):
    days = [datetime.now(UTC)]
    async with process(tmp_path) as tab:
        days.append(datetime.now(UTC))
        await tab.shows(re.compile("|".join(f"{d:%B} {d.day}, {d.year}" for d in days)))
        await tab.send("/class start")
        await tab.shows(re.compile("Joined: [1-5]"))
        await tab.press("Teacher's report")
        await tab.shows("(scripted)")


async def test_the_welcome_and_typing_in_a_dm(tmp_path):
    async with process(tmp_path, "--dm") as tab:
        await tab.press("Levels")
        await tab.has_in_view("Level 1")
        await tab.send("/think")
        await tab.send("higher")
        await tab.has_in_view("Is your number 75?")


async def test_each_visitor_can_start_from_the_welcome():
    async with staged() as (tab, _, _):
        await tab.press("Levels")
        await tab.has_in_view("Level 1")
        await tab.page.locator("#viewer-picker").select_option(label="Student")
        await expect(tab.chat).not_to_contain_text("Level 1")
        await tab.press("Guess my number")
        await tab.has_in_view("Student's game")


async def test_commands_typed_in_full(draws):
    async with staged() as (tab, _, _):
        await tab.send("/think lie:True")
        await tab.has_in_view("Type it like this")
        await expect(tab.box).to_have_value("/think lie:True")
        await tab.send("/think lies:True")
        await tab.has_in_view("one lie allowed")
        await tab.send("/quit")
        await tab.has_in_view("You gave up")
        await expect(tab.box).to_be_focused()
        await tab.send("/guess 50")
        await tab.has_in_view("You guessed 50")
        await expect(tab.box).to_have_value("")
        await tab.send("25")
        await tab.has_in_view("In a channel, type /guess 25")
        await tab.send("/giveaway start prize:Tea role:Staff")
        await tab.shows("@Staff")
        await tab.send("/duel @Ada")
        await tab.page.get_by_label("A secret number").fill("7")
        await tab.page.get_by_role("button", name="Submit").click()
        await tab.shows("Teacher challenges @Ada (scripted)")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_the_newest_reply_is_in_view(size, draws):
    async with staged(size) as (tab, stage, live):
        await tab.send("/watch 73")
        for number in (90, 80, 70):
            await tab.box.fill("/gue")
            await tab.page.get_by_role("option", name="/guess").click()
            await tab.page.keyboard.type(f"{number}\n")
            await tab.has_in_view(f"You guessed {number}")
            await tab.ready()
        await ada_guesses(stage, live, 60)
        await tab.has_in_view("You guessed 60")

        await tab.press("Step")  # It edits a card far above, and there the view stays.
        await ada_guesses(stage, live, 50)
        await tab.shows("You guessed 50")
        await tab.ready()
        await tab.has_in_view("Searching for 73: row 1")
        await tab.send("/guess 40")
        await tab.has_in_view("You guessed 40")
        await tab.page.reload()
        await tab.has_in_view("You guessed 40")


async def test_a_tall_reply_is_shown_from_its_top():
    async with staged() as (tab, _, _):
        await tab.send("/class start")
        await tab.press("Join")
        await tab.send("/class report")
        await tab.shows("moves.csv")
        await tab.ready()
        await tab.has_in_view("Teacher used /class")


async def test_news_spoils_nothing_half_done(draws):
    async with staged() as (tab, stage, live):
        await tab.box.fill("/")
        await tab.ready()
        commands = tab.page.get_by_role("listbox", name="Application commands")
        await commands.hover()
        await tab.page.mouse.wheel(0, 200)
        await expect(commands).to_have_js_property("scrollTop", 200)
        await ada_guesses(stage, live, 90)
        await tab.shows("You guessed 90")
        await expect(commands).to_have_js_property("scrollTop", 200)

        await tab.page.keyboard.type("guess 4")
        await ada_guesses(stage, live, 80)
        await tab.shows("You guessed 80")
        await tab.page.keyboard.type("2\n")
        await tab.shows("You guessed 42")

        await tab.press("Guess")
        await tab.page.get_by_label("Your guess").fill("2")
        await ada_guesses(stage, live, 70)
        await tab.shows("You guessed 70")
        await tab.page.keyboard.type("1\n")
        await tab.shows("You guessed 21")


async def test_a_move_that_crosses_with_news_is_kept(draws):
    async with staged() as (tab, stage, live):
        await tab.send("/guess 50")
        async with live.between_moves():
            async with tab.page.expect_request("**/api/action"):
                await tab.button("Give up").click()
            await stage.classmates[0].slash(stage.channel, "guess", number="90")
        await tab.shows("You gave up")

        await tab.send("/guess 50")
        await tab.button("Give up").hover()
        await tab.page.mouse.down()
        await ada_guesses(stage, live, 80)
        await tab.page.wait_for_timeout(2500)  # A slow finger, and time enough to redraw.
        await tab.page.mouse.up()
        await expect(tab.chat.get_by_text("You gave up")).to_have_count(3)  # One is Ada's.


async def test_countdowns_run_and_results_come():
    async with staged() as (tab, stage, live):
        await tab.send("/race start duration:10m")
        await tab.shows("Ends in 10 minutes")
        await tab.page.clock.set_fixed_time(stage.env.now().timestamp() + 420)
        await tab.shows("Ends in 3 minutes")
        async with live.between_moves():
            await stage.move_clock_to(time.time() + 700)
        await tab.has_in_view("Time's up")
