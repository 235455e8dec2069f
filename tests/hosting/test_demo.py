"""The demo, as a real process in a real browser."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.processes import BOT

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")
expect.set_options(timeout=30_000)


@contextmanager
def demo(folder, *flags):
    command = [sys.executable, BOT, "demo", "--no-browser", *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
                page.goto(url)
                yield page
        finally:
            process.terminate()
    assert list(folder.iterdir()) == []


def chat(page):
    return page.locator("#channel-message-list")


def command(page, name):
    page.locator("#channel-composer-input").press_sequentially(f"/{name}")
    page.get_by_role("option", name=re.compile(name)).first.click()
    page.locator("#send-message").click()


def test_a_class_round_with_time_passing(tmp_path):
    with demo(tmp_path) as page:
        command(page, "class start")
        expect(chat(page)).to_contain_text("Press Join to play")
        page.locator("#viewer-picker").select_option(label="Student 1")
        expect(chat(page)).not_to_contain_text("The round is open")
        chat(page).get_by_role("button", name="Join").click()
        chat(page).get_by_role("button", name="Guess", exact=True).click()
        page.get_by_label("Your guess").fill("50")
        page.get_by_role("button", name="Submit").click()
        expect(chat(page)).to_contain_text(re.compile("Too High!|Too Low!|Correct!"))
        for _ in range(30):  # Only the timer redraws the board.
            if "Joined: 1" in chat(page).inner_text():
                break
            page.wait_for_timeout(1000)
            page.locator("#refresh").click()
        expect(chat(page)).to_contain_text("Joined: 1")


def test_typing_in_a_dm(tmp_path):
    with demo(tmp_path, "--dm") as page:
        command(page, "think")
        expect(chat(page)).to_contain_text("Is your number 50?")
        page.locator("#channel-composer-input").fill("higher")
        page.locator("#send-message").click()
        expect(chat(page)).to_contain_text("Is your number 75?")
