"""The picture of a guesser's tries for each secret. Its words are on the card."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from guessbot.chat.games.picture import BEST, FAINT, GROUND, POSSIBLE, RULED_OUT, TRACK, WIDTH
from guessbot.engine.programs.findings import Findings
from guessbot.engine.programs.scores import halving_tries

HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 280, 64, 620, 40, 236


def tries(findings: Findings) -> bytes:
    span, halving = findings.assignment.secrets, halving_tries(findings.assignment)
    most, step = max(findings.worst or 0, *halving), (RIGHT - LEFT) / span.size
    image = Image.new("RGB", (WIDTH, HEIGHT), GROUND)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(24)

    def y(count: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * count / most

    def sides(nth: int) -> tuple[float, float]:
        return LEFT + nth * step, LEFT + nth * step + max(1, step - 2)

    for count in (0, most):
        draw.line((LEFT, y(count), RIGHT, y(count)), TRACK, 2)
        draw.text((LEFT - 10, y(count)), str(count), FAINT, font, anchor="rm")
    draw.text((LEFT, BOTTOM + 10), str(span.low), FAINT, font, anchor="lt")
    draw.text((RIGHT, BOTTOM + 10), str(span.high), FAINT, font, anchor="rt")
    for nth, own in enumerate(findings.tries):
        left, right = sides(nth)
        if own:
            draw.rectangle((left, y(own), right, BOTTOM), POSSIBLE)
    for nth, count in enumerate(halving):
        left, right = sides(nth)
        draw.rectangle((left, y(count) - 2, right, y(count) + 2), BEST)
    for nth, own in enumerate(findings.tries):
        if own is None:  # A pointer too, as one thin bar in a thousand would be overlooked.
            left, right = sides(nth)
            at = (left + right) / 2
            draw.rectangle((left, TOP, right, BOTTOM), RULED_OUT)
            draw.polygon([(at - 9, TOP - 26), (at + 9, TOP - 26), (at, TOP - 8)], RULED_OUT)

    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
