"""Draw the README's picture from the demo: `make pictures`. It needs Chromium on the PATH."""

import asyncio
import secrets
import shutil
from io import BytesIO
from pathlib import Path

import simcord
from PIL import Image
from playwright.async_api import Browser, async_playwright

from guessbot.hosting.demo import Stage, stage

TARGET = Path(__file__).parents[1] / "docs" / "pictures" / "cards.png"
PHONE_WIDTH, GAP, GROUND = 400, 12, "#313338"


async def shoot(browser: Browser, demo: Stage, result: simcord.InteractionResult) -> Image.Image:
    viewers = demo.people[1:2]
    async with demo.env.preview(
        demo.channel, viewers=viewers, display="fixed", width=PHONE_WIDTH, height=1200
    ) as preview:
        await preview.show(result)
        page = await browser.new_page(viewport={"width": 1000, "height": 1400})
        await page.goto(preview.url)
        await page.locator(".embed-card").wait_for()
        await page.wait_for_timeout(1000)  # For fonts and pictures.
        return Image.open(BytesIO(await page.locator("#focused-content").screenshot()))


async def main() -> None:
    secrets.randbelow = lambda _size: 22  # type: ignore[assignment]  # So the secret is 23.
    async with stage(dm=False) as demo, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        player, channel = demo.people[1], demo.channel
        assert isinstance(player, simcord.MemberActor)
        miss, *_, win = [
            await player.slash(channel, "guess", number=number)
            for number in ("50", "10", "30", "20", "25", "23")
        ]
        assert win.response
        review = await player.click(win.response, label="Review")
        await player.slash(channel, "think")
        *_, thinking = [await player.slash(channel, "answer", reply=reply) for reply in "hlhh"]
        watch = await player.slash(channel, "watch", secret="73")
        assert watch.response
        await player.click(watch.response, label="Step")
        layout = [[miss, win], [review], [thinking, watch]]
        columns = [[await shoot(browser, demo, card) for card in column] for column in layout]

    height = max(sum(card.height + GAP for card in column) for column in columns) + GAP
    sheet = Image.new("RGB", (PHONE_WIDTH * len(columns), height), GROUND)
    for nth, column in enumerate(columns):
        top = GAP
        for card in column:
            sheet.paste(card, (nth * PHONE_WIDTH, top))
            top += card.height + GAP
    sheet.save(TARGET, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
