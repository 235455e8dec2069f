"""The five checks of a game.

Its messages may be in any language, so they are compared with each other and not read: a guess
too high must never get the message that a guess too low gets, and so on.
"""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Check, Failure, Findings, Ruling
from guessbot.engine.programs.opening import made_up_numbers
from guessbot.engine.programs.player import Player, Trial, first_question, message
from guessbot.engine.programs.printed import numbers, shape, stated_ranges
from guessbot.engine.programs.runs import CannotJudge, Run, Secret
from guessbot.engine.programs.tasks import Assignment
from guessbot.engine.span import DEFAULT_SPAN, Hint, Span

# Only phrases with one meaning. "Higher" may be said of the guess or of the secret.
_PHRASES = {
    Hint.LOWER: r"\b(too? (high|big|large)|(demasiado|muy) (alto|grande)|zu (hoch|groß)"
    r"|trop (haut|grand))\b",
    Hint.HIGHER: r"\b(too? (low|small)|(demasiado|muy) (bajo|pequeño)|zu (niedrig|klein)"
    r"|trop (bas|petit))\b",
}


def judge_game(start: Run, assignment: Assignment) -> Findings:
    first, drawn = first_question(start, assignment.span or DEFAULT_SPAN)
    if drawn is None:
        return Failure(first.screen.trouble or Symptom.CRASH, first).findings(assignment)
    player = Player(first, drawn)
    failures = {
        Check.RANGE: _range(player, assignment.span),
        Check.HINTS: _hints(player) or _hint_on_a_win(player) or _steady_secret(player),
        Check.ENDING: _ending(player),
        Check.COUNT: _count(player),
        Check.VERDICTS: _verdicts(player),
    }
    passed = tuple(check for check, failure in failures.items() if failure is None)
    # A crash is mended first, and after that the checks go in order.
    shown = sorted(filter(None, failures.values()), key=lambda f: f.symptom is not Symptom.CRASH)
    return replace(
        shown[0].findings(assignment) if shown else Findings(assignment, Ruling.PASSED),
        passed=passed,
        mark=Fraction(100 * len(passed), len(Check)),
        hints_unread=Check.HINTS in passed and not any(map(_says, player.misses)),
    )


def _range(player: Player, asked: Span | None) -> Failure | None:
    first, drawn, text = player.first, player.span, player.first.printed.lower()
    if asked and asked != drawn and made_up_numbers(first):
        raise CannotJudge(Symptom.NOT_FOLLOWED, first)
    stated = [
        span
        for span in stated_ranges(text)
        if abs(span.low - drawn.low) <= 1 or abs(span.high - drawn.high) <= 1
    ]
    # "Between 0 and 100" may fairly mean 1 to 99.
    if Span(drawn.low - 1, drawn.high + 1) in stated or re.search("exclu|not incl", text):
        stated = []
    right = [asked] if asked else stated
    if not right or drawn in right:
        return None
    ends = drawn.low, drawn.high, right[-1].low, right[-1].high
    return Failure(Symptom.WRONG_RANGE, first, numbers=ends)


def _hints(player: Player) -> Failure | None:
    for game in player.misses:
        if game.screen.trouble:
            return game.shows(Symptom.CRASH)
    # After its last allowed guess, a game may have no hint to give.
    hinted = [game for game in player.misses if game.goes_on] or player.misses
    uses = Counter((message(game.screen), game.moves[-1].hint) for game in hinted)
    for game in hinted:
        said, (guess, hint) = message(game.screen), game.moves[-1]
        # Of two uses of one message, the rarer is the wrong one.
        if uses[said, hint] <= uses[said, hint.opposite]:
            return game.shows(Symptom.SAME_HINT, guess)
    if hinted and all(_says(game) is game.moves[-1].hint.opposite for game in hinted):
        return hinted[0].shows(Symptom.SWAPPED_HINTS, hinted[0].moves[-1].guess)
    return None


def _hint_on_a_win(player: Player) -> Failure | None:
    """The right guess may also get the lines of an `else` that is meant for wrong ones."""
    won = player.wins[0]
    low, high = (player.play(Secret(won.secret), [won.secret + off])[-1] for off in (-1, 1))
    after_low, after_high, after_win = (_lines(game.screen.printed) for game in (low, high, won))
    for hint in (after_low - after_high, after_high - after_low):
        if hint and hint <= after_win and low.goes_on and high.goes_on:
            return won.shows(Symptom.SWAPPED_HINTS, won.secret)
    return None


def _steady_secret(player: Player) -> Failure | None:
    """In the other games, every draw gives the secret. Here a late one gives another number."""
    secret = player.span.high - 1
    guesses = range(secret - 3, secret)
    steady = player.play(Secret(secret), guesses)[-1]
    game = player.play(Secret(secret, until=len(player.first.typed) + 1), guesses)[-1]
    redrawn = any(player.span in screen.draws for screen in game.run.screens[-2:])
    if redrawn and message(game.screen) != message(steady.screen):
        return game.shows(Symptom.SECRET_CHANGES)
    return None


def _ending(player: Player) -> Failure | None:
    hints = {message(game.screen) for game in player.misses if game.goes_on}
    for game in (*player.games, *player.wins):
        if not (game.won or game.goes_on):
            return game.cut_short()
        # If it waits, it may be offering another game. That would not give a hint.
        if game.won and game.screen.waiting and not game.screen.draws:
            low, high = player.span.low, player.span.high
            more = game.run.reply(low if game.secret > low else high).screen
            if message(game.screen) in hints or (message(more) in hints and not more.draws):
                return game.shows(Symptom.NO_END)
    return None


def _count(player: Player) -> Failure | None:
    _first_try, *later = player.wins  # "First try!" needs no number.
    wins = [game for game in later if game.won or game.screen.trouble]
    if not wins:
        return later[0].cut_short()
    told = [(game, numbers(_last_words(game))) for game in wins]
    game = next((each for each, said in told if not each.won or len(each.moves) not in said), None)
    if game is None:
        return None
    for off in (-1, 1):
        if all(len(each.moves) + off in said for each, said in told):
            return game.shows(Symptom.WRONG_COUNT, len(game.moves), len(game.moves) + off)
    if game.won and len({shape(_last_words(each)) for each in wins}) == len(wins) > 2:
        raise CannotJudge(Symptom.NOT_FOLLOWED, game.run)  # It may count in words.
    return game.shows(Symptom.NO_COUNT, len(game.moves))


def _verdicts(player: Player) -> Failure | None:
    for game in player.wins:
        if not game.won:
            return game.cut_short()
    said = {len(game.moves): _verdict(game) for game in player.wins}
    lucky, *good, slow = said
    # Where more than the count varies, such as a score or a row of stars, the gist is compared.
    if any(said[one] != said[other] for one, other in pairwise(good)):
        said = {len(game.moves): _gist(game) for game in player.wins}
    for one, other in ((lucky, good[0]), (good[-1], slow), (lucky, slow)):
        if said[one] == said[other]:
            return player.wins[other - 1].shows(Symptom.SAME_VERDICT, one, other)
    for one, other in pairwise(good):
        if said[one] != said[other]:
            return player.wins[other - 1].shows(Symptom.SPLIT_VERDICT, one, other)
    return None


def _says(game: Trial) -> Hint | None:
    printed = game.screen.printed.lower()
    said = [hint for hint, phrase in _PHRASES.items() if re.search(phrase, printed)]
    return said[0] if len(said) == 1 else None


def _last_words(game: Trial) -> str:
    """What it says after the right guess, even if it first asks for Enter or another game."""
    after = game.run.reply("n").screen
    extra = game.screen.waiting and not (after.waiting or after.trouble)
    return game.screen.printed + (f"\n{after.printed}" if extra else "")


def _lines(printed: str) -> set[str]:
    return set(map(shape, printed.splitlines())) - {""}


def _verdict(game: Trial) -> list[str]:
    """Its words and signs after a win, less the count."""
    text = re.sub(rf"\b{len(game.moves)}\b", "", _last_words(game), count=1)
    return sorted(re.findall(r"\w+|\S", text))


def _gist(game: Trial) -> list[str]:
    """The same less all numbers, repeats, and lines that a wrong guess would have got as well."""
    run = game.run
    missed = Run.start(run.program, run.secret).reply(*run.typed[:-1], game.secret - 4).screen
    own = _lines(_last_words(game)) - _lines(missed.printed if missed.waiting else "")
    return sorted(set(re.findall(r"\w+|\S", re.sub("#(st|nd|rd|th)?", " ", " ".join(own)))))
