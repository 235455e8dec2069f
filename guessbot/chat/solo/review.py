"""The private review of a finished game: each guess, total on what the player knew."""

import asyncio
from dataclasses import replace

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button, on
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import Attachment, Card, Colour
from guessbot.chat.solo import cards as game_cards
from guessbot.chat.solo import picture
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import Judgement, judgements, skill
from guessbot.service import routing
from guessbot.wording import guessing
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, paragraphs, span_text

PAGE = 7  # Perfect play on the default range fits on one.


@on(actions.Review)
async def review(call: InteractionCall, press: actions.Review) -> Card:
    return replace(await review_page(call, actions.ReviewPage(press.game, 0)), in_place=False)


@on(actions.ReviewPage)
async def review_page(call: InteractionCall, press: actions.ReviewPage) -> Card:
    game_id, start = press.game, press.start
    say, game = call.say, await call.read(routing.reviewable, game_id)
    play = game.play
    assert isinstance(play, Guessing)
    page, total = list(judgements(play))[start : start + PAGE], skill(play)
    turns = [(say("Back"), start - PAGE), (say("Next"), start + PAGE)]
    card = Card(
        say("Best guesses: {best} of {guesses}", best=total.best_guesses, guesses=total.guesses),
        paragraphs(
            lines(*(_line(say, judged, nth) for nth, judged in enumerate(page, start + 1))),
            lines(say("You wasted {waste} in all.", waste=total.waste), say(guessing.WASTE)),
            _proof(say, play, game.salt),
        ),
        [
            button(label, actions.ReviewPage(game_id, to))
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
    guess = f"{say.number(judged.move.guess)} {guessing.ARROWS[judged.move.hint]}"
    if judged.faced.size == 1:
        ranges = say("only {number} was left", number=judged.faced.low)
    return lines(f"`{nth}` **{guess}** {verdict}", f"↳ {ranges}")


def _proof(say: Language, play: Guessing, salt: str | None) -> str | None:
    if play.secret is None or salt is None:
        return None
    return lines(guessing.the_number_was(say, play.secret), guessing.proof(say, play.secret, salt))
