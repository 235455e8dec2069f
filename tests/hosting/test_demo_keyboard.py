"""The demo's first minute, in a real browser, by keyboard alone."""

import asyncio
from typing import Literal

import discord
from playwright.async_api import expect

from tests.hosting.browser import needs_chromium, staged

pytestmark = needs_chromium


async def tab_to(tab, target):
    await target.wait_for()
    await tab.ready()
    for _ in range(60):
        if await target.evaluate("target => target === document.activeElement"):
            return
        await tab.page.keyboard.press("Shift+Tab")
    raise AssertionError(f"Tab never reaches {target}")


def sent(stage):
    """Each message, command, press and form that reaches the bot, as what the visitor gave."""
    heard = []

    def values(part):
        if isinstance(part, dict):
            return [part["value"]] if "value" in part else values([*part.values()])
        return [value for each in part for value in values(each)] if isinstance(part, list) else []

    def hear(event, payload):
        if event == "INTERACTION_CREATE":
            data = payload["data"]
            kind = data.get("name") or ("form" if "components" in data else "press")
            heard.append((kind, *values(data)))
        elif event == "MESSAGE_CREATE" and not payload["author"].get("bot"):
            heard.append(payload["content"])
        return emit(event, payload)

    emit, stage.env.backend.emit = stage.env.backend.emit, hear
    return heard


async def test_typing_goes_to_the_box_or_the_form_however_fast(draws):
    async with staged() as (tab, stage, live):
        keys, heard = tab.page.keyboard, sent(stage)
        await expect(tab.box).to_be_focused()
        await keys.type("/play 1 100\n")
        await tab_to(tab, tab.button("Guess"))
        await keys.type("\n")
        await tab.ready()
        await expect(tab.page.get_by_role("dialog").get_by_role("textbox")).to_be_focused()
        await keys.type("50\n")
        await tab_to(tab, tab.button("Guess"))
        async with live.between_moves():  # No reply comes until all of this is typed.
            await keys.type("\n40\n1\n2\n/guess\n30\n3\n4\n5")
        await tab.ready()
        await expect(tab.box).to_have_value("5")
        assert heard == [
            ("play", "1", "100"),
            *[("press",), ("form", "50"), ("press",), ("form", "40")],
            *["1", "2", ("guess", "30"), "3", "4"],
        ]


async def test_a_command_is_sent_before_the_list_of_commands_has_come():
    async with staged() as (tab, _stage, _live):
        await tab.page.route("**/api/commands", lambda _route: None)  # Never answered.
        await tab.page.reload()
        await tab.ready()
        await tab.page.keyboard.type("/help\n")
        await tab.shows("used /help")


async def test_commands_from_help_and_from_the_list_and_then_a_reload(draws):
    async with staged() as (tab, stage, live):
        keys, heard = tab.page.keyboard, sent(stage)
        await tab_to(tab, tab.page.get_by_label("Viewing as"))
        await keys.press("ArrowDown")
        await tab.ready()
        await keys.type("/help\n")
        await tab.shows("Student used /help")
        await tab_to(tab, tab.button("All commands"))
        await keys.type("\n")
        await tab_to(tab, tab.chat.get_by_role("link", name="/think"))
        async with live.between_moves():
            await keys.type("\n\n/answer higher\n/answer\nlow\n\n/pla")
            await keys.press("Tab")
            await keys.type("sneaky\n")
        await tab.ready()
        await keys.type("/dance\n")
        await tab.ready()
        await expect(tab.box).to_have_value("/dance")
        await keys.type("/quit\n")
        await tab.ready()
        assert heard == [
            *[("help",), ("press",), ("think",), ("answer", "h"), ("answer", "l")],
            *[("play", True), ("quit",)],
        ]

        await tab.page.reload()
        await tab.shows("Student used /help")
        await expect(tab.page.get_by_label("Viewing as")).to_have_value(str(stage.visitors[1].id))


async def test_a_form_of_many_lines_and_a_file():
    class Form(discord.ui.Modal, title="Write"):
        text = discord.ui.TextInput(label="Text", style=discord.TextStyle.paragraph)

    @discord.app_commands.command(description="Write or attach")
    async def write(interaction, task: Literal["poem"] | None, file: discord.Attachment | None):
        if not file:
            return await interaction.response.send_modal(Form())
        return await interaction.response.send_message((await file.read()).decode())

    async with staged() as (tab, stage, live):
        keys, heard, choosers = tab.page.keyboard, sent(stage), asyncio.Queue()
        tab.page.on("filechooser", lambda chooser: choosers.put_nowait(chooser))
        stage.env.bot.tree.add_command(write)
        await stage.env.bot.tree.sync()
        await live.preview.refresh()
        await tab.ready()
        async with live.between_moves():
            await keys.type("/write poem\none\n  tw")
        await expect(tab.page.get_by_label("Text")).to_be_focused()
        await keys.type("o\n")
        await keys.press("Tab")
        await keys.type("three")
        await keys.press("Escape")
        await keys.press("Shift+Tab")
        await tab_to(tab, tab.page.get_by_label("Text"))
        await keys.press("Control+End")
        await keys.press("Control+Enter")
        await keys.type("/write poem file:poem.txt\n")
        await tab.shows("press Tab")
        assert heard == [("write", "poem"), ("form", "one\n  two\n    three")]

        await tab.ready()
        await keys.type("/write")
        for key in ("Tab", "ArrowDown", "Enter", "Enter"):
            await keys.press(key)
        file = {"name": "poem.txt", "mimeType": "text/plain", "buffer": b"Roses"}
        await (await asyncio.wait_for(choosers.get(), 30)).set_files(file)
        await keys.press("Enter")
        await tab.shows("Roses")
