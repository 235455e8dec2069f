"""The private review of a finished game: each guess, judged on what the player knew."""

import asyncio
from dataclasses import replace

from guessbot.chat import game_cards, picture
from guessbot.chat.buttons import Action, button, on
from guessbot.chat.calls import InteractionCall
from guessbot.chat.cards import Attachment, Card, Colour
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import Step, skill, steps
from guessbot.service import routing
from guessbot.wording import guessing
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, paragraphs, span_text

PAGE = 7  # Perfect play on the default range fits on one.


@on(Action.REVIEW)
async def review(call: InteractionCall, game_id: int) -> Card:
    return replace(await review_page(call, game_id, 0), in_place=False)


@on(Action.REVIEW_PAGE)
async def review_page(call: InteractionCall, game_id: int, start: int) -> Card:
    say, game = call.say, await call.read(routing.reviewable, game_id)
    play = game.play
    assert isinstance(play, Guessing)
    page, judged = list(steps(play))[start : start + PAGE], skill(play)
    turns = [(say("Back"), start - PAGE), (say("Next"), start + PAGE)]
    card = Card(
        say("Best guesses: {best} of {guesses}", best=judged.best_guesses, guesses=judged.guesses),
        paragraphs(
            lines(*(_judgement(say, step, nth) for nth, step in enumerate(page, start + 1))),
            lines(say("You wasted {waste} in all.", waste=judged.waste), say(guessing.WASTE)),
            _proof(say, play, game.salt),
        ),
        [
            button(label, Action.REVIEW_PAGE, game_id, to)
            for label, to in turns
            if 0 <= to < len(play.moves)
        ],
        heading=say("Review · {span}", span=span_text(say, play.span)),
        footer=game_cards.seal_line(say, game),
        colour=Colour.QUIET,
        in_place=True,
    )
    if call.can_attach:
        png = await asyncio.to_thread(picture.narrowing, say, page, start + 1)
        sizes = "; ".join(say.number(step.faced.size) for step in page)
        alt_text = say(
            "A bar for each guess, as the range narrows. Numbers still possible: {sizes}.",
            sizes=sizes,
        )
        card.files = [Attachment("review.png", png, alt_text)]
        card.body = paragraphs(card.body, say("🟦 possible · 🟩 best · ▼ your guess"))
    return card


def _judgement(say: Language, step: Step, nth: int) -> str:
    if step.ruled_out:
        verdict = say("ruled out, wasted {waste}", waste=step.waste)
    else:
        verdict = say("wasted {waste}", waste=step.waste) if step.waste else say("a best guess")
    ranges = say(
        "range {faced} · best {best}",
        faced=span_text(say, step.faced),
        best=span_text(say, step.best),
    )
    guess = f"{say.number(step.move.guess)} {guessing.ARROWS[step.move.hint]}"
    if step.faced.size == 1:
        ranges = say("only {number} was left", number=step.faced.low)
    return lines(f"`{nth}` **{guess}** {verdict}", f"↳ {ranges}")


def _proof(say: Language, play: Guessing, salt: str | None) -> str | None:
    if play.secret is None or salt is None:
        return None
    return lines(guessing.the_number_was(say, play.secret), guessing.proof(say, play.secret, salt))
