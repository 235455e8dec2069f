"""What a level adds to a game's card."""

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.games.cards import Frame, with_twist
from guessbot.chat.games.controls import look_back
from guessbot.engine import skill
from guessbot.engine.guessing import Guessing
from guessbot.engine.levels import highest_open
from guessbot.service.games.turns import Turn
from guessbot.wording import levels
from guessbot.wording.language import Language
from guessbot.wording.layout import span_text


def frame(say: Language, turn: Turn) -> Frame:
    game, stars, nth = turn.game, turn.level_stars, turn.game.nth or 1
    heading = say("Level {nth} · {span}", nth=nth, span=span_text(say, game.play.span))
    heading = with_twist(say, heading, game)
    if not game.over:
        goal = levels.goal(say, nth, stars) if turn.opened else None
        return Frame(heading, goal, opening_title=levels.title(say, nth))
    choices = [button(say("Play again"), actions.Level(nth)), *look_back(say, game)]
    if highest_open(stars) > nth:
        choices.insert(0, button(say("Next level"), actions.Level(nth + 1)))
    assert isinstance(game.play, Guessing)
    note = levels.what_next(say, nth, stars, skill.stars(game.play))
    return Frame(heading, note, [choices[0].primary(), *choices[1:]])
