"""The real bot on a simulated Discord, in the browser. Nothing leaves this machine."""

import asyncio
import threading
import time
import webbrowser

from guessbot.hosting.demo.classmates import Classmates
from guessbot.hosting.demo.page import Page
from guessbot.hosting.demo.stage import open_stage

TICK = 0.5
TOUR = """\
The demo is at {url}

Ctrl-C ends it, and its games are thrown away."""


async def run(*, dm: bool, open_browser: bool) -> None:
    async with open_stage(dm=dm) as stage:
        stage.welcome()
        page, classmates = Page(stage), Classmates(stage)
        async with page.preview:
            url = page.preview.url
            print(TOUR.format(url=url), flush=True)
            if open_browser:
                # In a thread, as a text-mode browser would block until it is closed.
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            closed = asyncio.create_task(page.preview.wait_closed())
            while not (await asyncio.wait([closed], timeout=TICK))[0]:
                async with page.between_moves():
                    await stage.move_clock_to(time.time())
                    await classmates.play()
