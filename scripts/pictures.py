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

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
WIDTH, HEIGHT, SHARPNESS = 390, 680, 2
SEED, SECRET = 1, 23


async def command(stage: Stage, name: str, **options: str) -> None:
    teacher = stage.visitors[0]
    assert isinstance(teacher, simcord.MemberActor)
    await teacher.slash(stage.channel, name, **options)


async def let_classmates_play(stage: Stage, turns: int, seconds: float) -> None:
    classmates = Classmates(stage, SEED)
    for _ in range(turns):
        await classmates.play()
        await stage.move_clock_to(stage.env.now().timestamp() + seconds)


async def alone(stage: Stage) -> None:
    secrets.randbelow = lambda _size: SECRET - 1  # type: ignore[assignment]
    student = stage.visitors[1]
    assert isinstance(student, simcord.MemberActor)
    for row in trace(DEFAULT_SPAN, SECRET):
        await student.slash(stage.channel, "guess", number=str(row.mid))


async def a_class(stage: Stage) -> None:
    await command(stage, "class start")
    await let_classmates_play(stage, turns=150, seconds=2)
    await command(stage, "class end")


async def a_server(stage: Stage) -> None:
    await command(stage, "giveaway start", prize="A month of Nitro")
    await command(stage, "race endless")
    await let_classmates_play(stage, turns=6, seconds=9)


async def shoot(browser: Browser, scene: Callable[[Stage], Awaitable[None]]) -> Image.Image:
    """The channel after the scene, as the student sees it on a phone."""
    secrets.randbelow = Random(SEED).randrange  # type: ignore[assignment]
    async with open_stage(dm=False) as stage:
        live = Page(stage)
        await scene(stage)
        await stage.env.advance_time(5)  # For the boards.
        async with live.preview:
            await live.preview.refresh()
            page = await browser.new_page(
                viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SHARPNESS
            )
            await page.clock.set_fixed_time(stage.env.now())
            await page.goto(live.preview.url)
            await page.locator("#viewer-picker").select_option(label="Student")
            await page.wait_for_function(
                "id => simcordPreview.ready && simcordPreview.viewerId === id",
                arg=str(stage.visitors[1].id),
            )
            return Image.open(BytesIO(await page.locator("#channel-timeline").screenshot()))


async def main() -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for name, scene in {"alone": alone, "class": a_class, "server": a_server}.items():
            picture = await shoot(browser, scene)
            small = picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
            small.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
