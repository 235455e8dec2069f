"""The picture of a range narrowing. It has digits alone: its words are on the card."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from guessbot.engine.skill import Judgement
from guessbot.engine.span import Span
from guessbot.wording.language import Language

# Shown at half size on a phone, and on a ground of its own, so that it reads in either theme.
WIDTH, LEFT, RIGHT, ROW, BAR, MARGIN = 640, 84, 28, 66, 22, 16
GROUND, TRACK, POSSIBLE, BEST = "#1e1f22", "#383a40", "#5865f2", "#57f287"
TEXT, FAINT, RULED_OUT = "#ffffff", "#b5bac1", "#ff7a6b"


def narrowing(say: Language, guesses: Sequence[Judgement], first: int) -> bytes:
    """A bar for each guess, zoomed to the range that the first of them faced."""
    view = guesses[0].faced
    image = Image.new("RGB", (WIDTH, ROW * len(guesses) + 2 * MARGIN), GROUND)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(26)

    def x(number: float) -> float:
        share = min(1.0, max(0.0, number / view.size))
        return LEFT + share * (WIDTH - LEFT - RIGHT)

    def fill(span: Span, top: float, colour: str) -> None:
        left = x(span.low - view.low)
        draw.rectangle((left, top, max(left + 3, x(span.high + 1 - view.low)), top + BAR), colour)

    for row, judged in enumerate(guesses):
        top = MARGIN + ROW * (row + 1) - BAR - 6
        for span, colour in ((view, TRACK), (judged.faced, POSSIBLE), (judged.best, BEST)):
            fill(span, top, colour)
        draw.text((LEFT - 20, top + BAR / 2), f"{first + row}.", FAINT, font, anchor="rm")
        # A pointer above the bar, as a mark across it would hide a narrow range.
        at, colour = x(judged.move.guess - view.low + 0.5), RULED_OUT if judged.ruled_out else TEXT
        draw.polygon([(at - 9, top - 16), (at + 9, top - 16), (at, top + 2)], colour)
        label = " ".join(say.number(judged.move.guess).split())  # The font has no narrow space.
        on_right = at < (LEFT + WIDTH) / 2
        spot = (at + 16 if on_right else at - 16, top - 6)
        draw.text(spot, label, colour, font, anchor="ls" if on_right else "rs")

    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
