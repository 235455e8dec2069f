"""The private review of a finished game: each guess, judged on what the player knew."""

from dataclasses import replace

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Attachment, Card, Colour
from guessbot.chat.core.dispatch import on
from guessbot.chat.games import cards as game_cards
from guessbot.chat.games import picture
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import Judgement, judgements, skill
from guessbot.service.games import playing
from guessbot.wording import coaching, guessing
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, paragraphs, span_text

PAGE = 7  # Perfect play on the default range fits on one.


@on(actions.Review)
async def review(call: Call, press: actions.Review) -> Card:
    return await page_of(call, press.game, 0)


@on(actions.ReviewPage)
async def review_page(call: Call, press: actions.ReviewPage) -> Card:
    card = await page_of(call, press.game, press.start)
    return replace(card, in_place=True)


async def page_of(call: Call, game_id: int, start: int) -> Card:
    say, game = call.say, await call.read(playing.reviewable, game_id)
    play = game.play
    assert isinstance(play, Guessing)
    page, total = list(judgements(play))[start : start + PAGE], skill(play)
    buttons = []
    if total.guesses > PAGE:  # Both go round, so that each stays where the thumb is.
        starts = range(0, total.guesses, PAGE)
        for label, step in ((say("Next"), 1), (say("Back"), -1)):
            to = starts[(start // PAGE + step) % len(starts)]
            # Two buttons of one message cannot have the same id, as with two pages these would.
            buttons.append(Button(label, f"{actions.ReviewPage(game_id, to).custom_id}#{step}"))
    heading = say("Review · {span}", span=span_text(say, play.span))
    card = Card(
        say("Best guesses: {best} of {guesses}", best=total.best_guesses, guesses=total.guesses),
        paragraphs(
            lines(*(_line(say, judged, nth) for nth, judged in enumerate(page, start + 1))),
            lines(coaching.skill_and_luck(say, play), say(guessing.WASTE)),
        ),
        buttons,
        heading=game_cards.with_twist(say, heading, game),
        colour=Colour.QUIET,
    )
    if call.can_attach:
        png = await call.heavy(picture.narrowing, say, page, start + 1)
        sizes = "; ".join(say.number(judged.faced.size) for judged in page)
        alt_text = say(
            "A bar for each guess, as the range narrows. Numbers still possible: {sizes}.",
            sizes=sizes,
        )
        card.files = [Attachment("review.png", png, alt_text)]
        card.body = paragraphs(card.body, say("🟦 possible · 🟩 best · ▼ your guess"))
    return card


def _line(say: Language, judged: Judgement, nth: int) -> str:
    if judged.ruled_out:
        verdict = say("ruled out, wasted {waste}", waste=judged.waste)
    else:
        verdict = say("wasted {waste}", waste=judged.waste) if judged.waste else say("a best guess")
    ranges = say(
        "range {faced} · best {best}",
        faced=span_text(say, judged.faced),
        best=span_text(say, judged.best),
    )
    if judged.faced.size == 1:
        ranges = say("only {number} was left", number=judged.faced.low)
    return lines(f"`{nth}` {guessing.move_text(say, judged.move)} · {verdict}", f"↳ {ranges}")
