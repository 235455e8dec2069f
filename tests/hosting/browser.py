"""The demo in Chromium."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from guessbot.hosting.demo.page import Page
from guessbot.hosting.demo.stage import open_stage

CHROMIUM = shutil.which("chromium")
PHONE, DESKTOP = {"width": 390, "height": 700}, {"width": 1280, "height": 720}

expect.set_options(timeout=30_000)
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


class Tab:
    def __init__(self, page):
        self.page = page
        self.chat = page.locator("#channel-message-list")
        self.box = page.locator("#channel-composer-input")

    async def ready(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def send(self, text):
        await self.ready()
        await self.box.fill(text)
        await self.box.press("Enter")
        await self.ready()

    def button(self, label):
        return self.chat.get_by_role("button", name=label, exact=True).last

    async def press(self, label):
        await self.ready()
        await self.button(label).click()
        await self.ready()

    async def shows(self, words):
        await expect(self.chat).to_contain_text(words)

    async def has_in_view(self, words):
        await expect(self.chat.get_by_text(words).last).to_be_in_viewport(ratio=0.9)


@asynccontextmanager
async def tab_at(url, size=PHONE):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        tab, errors = Tab(await browser.new_page(viewport=size)), []
        tab.page.on("pageerror", lambda error: errors.append(error))
        await tab.page.goto(url)
        await tab.shows("Shall we play?")
        yield tab
        assert errors == []


@asynccontextmanager
async def staged(size=PHONE):
    async with open_stage(dm=False) as stage:
        stage.welcome()
        live = Page(stage)
        async with live.preview, tab_at(live.preview.url, size) as tab:
            yield tab, stage, live
