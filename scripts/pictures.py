"""Draw the README's pictures from the demo: `make pictures`. It needs Chromium on the PATH."""

import asyncio
import secrets
import shutil
from collections.abc import Awaitable, Callable
from io import BytesIO
from pathlib import Path
from random import Random

import simcord
from PIL import Image
from playwright.async_api import Browser, async_playwright

from guessbot.engine.search import trace
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.hosting.demo.classmates import Classmates
from guessbot.hosting.demo.page import Page
from guessbot.hosting.demo.stage import Stage, open_stage
from guessbot.wording.watching import listing

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
WIDTH, SHARPNESS, MARGIN, GROUND = 390, 2, 24, "#313338"
SEED = 1

Scene = Callable[[Stage], Awaitable[None]]


async def command(stage: Stage, name: str, **options: str) -> None:
    teacher = stage.visitors[0]
    assert isinstance(teacher, simcord.MemberActor)
    await teacher.slash(stage.channel, name, **options)


async def let_classmates_play(stage: Stage, turns: int, seconds: float) -> None:
    classmates = Classmates(stage, SEED)
    for _ in range(turns):
        await classmates.play()
        await stage.move_clock_to(stage.env.now().timestamp() + seconds)


async def a_game(stage: Stage) -> None:
    student = stage.visitors[1]
    assert isinstance(student, simcord.MemberActor)
    secret = 1 + Random(SEED).randrange(DEFAULT_SPAN.size)
    for row in trace(DEFAULT_SPAN, secret):
        await student.slash(stage.channel, "guess", number=str(row.mid))


async def a_program(stage: Stage) -> None:
    student = stage.visitors[1]
    assert isinstance(student, simcord.MemberActor)
    form = await student.slash(stage.channel, "code", task="guesser")
    keeps_mid = listing(DEFAULT_SPAN).replace("mid + 1", "mid").replace("mid - 1", "mid")
    await student.submit_modal(form, {"program": keeps_mid})


async def a_class(stage: Stage) -> None:
    await command(stage, "class start")
    await let_classmates_play(stage, turns=150, seconds=4)


async def shoot(browser: Browser, scene: Scene, messages: int) -> Image.Image:
    """The scene's last messages, as the student sees it on a phone."""
    secrets.randbelow = Random(SEED).randrange  # type: ignore[assignment]
    async with open_stage(dm=False) as stage:
        live = Page(stage)
        await scene(stage)
        await stage.env.advance_time(10)  # For boards and results.
        async with live.preview:
            await live.preview.refresh()
            page = await browser.new_page(
                viewport={"width": WIDTH, "height": 2000}, device_scale_factor=SHARPNESS
            )
            await page.clock.set_fixed_time(stage.env.now())
            await page.goto(live.preview.url)
            await page.locator("#viewer-picker").select_option(label="Student")
            await page.wait_for_function(
                "id => simcordPreview.ready && simcordPreview.viewerId === id",
                arg=str(stage.visitors[1].id),
            )
            shown = await page.locator("article.channel-message").all()
            first, last = await shown[-messages].bounding_box(), await shown[-1].bounding_box()
            assert first and last
            height = last["y"] + last["height"] - first["y"]
            png = await page.screenshot(clip={**first, "height": height})
            return Image.open(BytesIO(png))


async def main() -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        shots = {
            "game": await shoot(browser, a_game, messages=3),
            "code": await shoot(browser, a_program, messages=1),
            "class": await shoot(browser, a_class, messages=1),
        }
    # All of one size, so that they line up side by side.
    size = WIDTH * SHARPNESS, max(shot.height for shot in shots.values()) + 2 * MARGIN
    for name, shot in shots.items():
        picture = Image.new("RGB", size, GROUND)
        picture.paste(shot, (0, MARGIN))
        few_colours = picture.quantize(method=Image.Quantize.FASTOCTREE)
        few_colours.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
