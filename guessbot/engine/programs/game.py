"""Playing a game, with each secret chosen for it.

Its messages may be in any language, so they are compared with each other and not read: a guess
too high must never get the message that a guess too low gets, and so on.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Check, Failure, Findings, Outcome
from guessbot.engine.programs.opening import best_opening, made_up_numbers, openings
from guessbot.engine.programs.printed import numbers, shape, stated_ranges
from guessbot.engine.programs.runs import CannotJudge, Run, Screen, Secret
from guessbot.engine.programs.tasks import FEWEST_IN_A_GAME, GOOD_GUESSES, Assignment
from guessbot.engine.span import Hint, Move, Span, found, true_hint

MOST_SECRETS = 100

# Only phrases with one meaning. "Higher" may be said of the guess or of the secret.
_PHRASES = {
    Hint.LOWER: r"\b(too? (high|big|large)|(demasiado|muy) (alto|grande)|zu (hoch|groß)"
    r"|trop (haut|grand))\b",
    Hint.HIGHER: r"\b(too? (low|small)|(demasiado|muy) (bajo|pequeño)|zu (niedrig|klein)"
    r"|trop (bas|petit))\b",
}
_LEAVES_AN_END_OUT = re.compile(r"exclu|not inclu|less than|below|under|<", re.IGNORECASE)


def judge_game(start: Run, assignment: Assignment) -> Findings:
    asked = assignment.secrets

    def distance(run: Run) -> float | None:
        span = _drawn(run, asked)
        if span is None or not _takes_guesses(run, span):
            return None
        return 2 * (abs(span.low - asked.low) + abs(span.high - asked.high))

    first = best_opening(start, asked, distance)
    if first is None or (span := _drawn(first, asked)) is None:
        tried = list(openings(start, asked))
        for run in tried:
            if run.screen.own_crash:
                return Failure(Symptom.CRASH, run).findings(assignment)
        draws = any(_drawn(run, asked) for run in tried)
        raise CannotJudge(
            Symptom.NOT_FOLLOWED if draws else Symptom.NO_DRAW, start.reply(asked.mid)
        )
    checks = Checks(*_as_it_plays(first, span))
    failures = {
        Check.RANGE: checks.range(assignment.span),
        Check.HINTS: checks.hints(),
        Check.ENDING: checks.ending(),
        Check.COUNT: checks.count(),
        Check.VERDICTS: checks.verdicts(),
    }
    passed = tuple(check for check, failure in failures.items() if failure is None)
    # A crash is mended first, and after that the checks go in order.
    shown = sorted(filter(None, failures.values()), key=lambda f: f.symptom is not Symptom.CRASH)
    return replace(
        shown[0].findings(assignment) if shown else Findings(assignment, Outcome.PASSED),
        passed=passed,
        mark=Fraction(100 * len(passed), len(Check)),
        hints_unread=Check.HINTS in passed and not any(_says(g.screen) for g in checks.misses),
    )


def _drawn(run: Run, asked: Span) -> Span | None:
    """The widest range that it draws from, before the first guess or just after."""
    draws = [span for screen in run.screens for span in screen.draws]
    draws = draws or list(run.reply(asked.mid).screen.draws)
    wide = [span for span in draws if span.size >= FEWEST_IN_A_GAME]
    return max(wide, key=lambda span: span.size, default=None)


def _takes_guesses(run: Run, span: Span) -> bool:
    """Whether the same reply leads different ways with different secrets, as a name would not."""
    screens = [_middle_guessed(run, span, step) for step in (-1, 0, 1)]
    return len(set(map(_message, screens))) > 1 or screens[0].own_crash


def _middle_guessed(run: Run, span: Span, step: int) -> Screen:
    """With a draw that is this far from the middle."""
    return Run.start(run.program, Secret(span.mid + step)).reply(*run.typed, span.mid).screen


def _as_it_plays(first: Run, drawn: Span) -> tuple[Run, Span]:
    """Its secret may be the draw and one more, as in `randrange(100) + 1`, or one less."""
    said = {step: _message(_middle_guessed(first, drawn, step)) for step in range(-2, 3)}
    for added in (1, -1):
        if said[0] == said[added] and said[-added] not in (said[0], said[-2 * added]):
            break
    else:
        return first, drawn

    def shifted(typed: tuple[str, ...], secret: Secret | None) -> Screen:
        screen = first.program(typed, secret and secret._replace(number=secret.number - added))
        draws = (Span(span.low + added, span.high + added) for span in screen.draws)
        return screen._replace(draws=tuple(draws))

    return replace(first, program=shifted), Span(drawn.low + added, drawn.high + added)


def _message(screen: Screen) -> tuple[str, bool, Symptom | None]:
    return "" if screen.overran else shape(screen.printed), screen.waiting, screen.trouble


def _says(screen: Screen) -> Hint | None:
    said = [hint for hint, words in _PHRASES.items() if re.search(words, screen.printed.lower())]
    return said[0] if len(said) == 1 else None


class Game(NamedTuple):
    """A run with a known secret, and the guesses that it has taken."""

    run: Run
    secret: int
    moves: tuple[Move, ...] = ()

    @property
    def screen(self) -> Screen:
        return self.run.screen

    @property
    def won(self) -> bool:
        return found(self.moves) and not self.screen.trouble

    def guess(self, *guesses: int) -> "Game":
        game = self
        for guess in guesses:
            if game.screen.waiting:
                move = Move(guess, true_hint(self.secret, guess))
                game = Game(game.run.reply(guess), self.secret, (*game.moves, move))
        return game

    def shows(self, symptom: Symptom, *details: int) -> Failure:
        if trouble := self.screen.trouble:
            symptom, details = trouble, ()
        return Failure(symptom, self.run, self.secret, self.moves, details)


@dataclass
class Checks:
    """Each check gives the shortest game that fails it, or None."""

    first: Run
    span: Span

    def range(self, asked: Span | None) -> Failure | None:
        drawn = self.span
        if asked and asked != drawn and made_up_numbers(self.first):
            raise CannotJudge(Symptom.NOT_FOLLOWED, self.first)
        stated = [asked] if asked else stated_ranges(self.first.printed)
        near = [
            s for s in stated if asked or min(abs(s.low - drawn.low), abs(s.high - drawn.high)) <= 1
        ]
        if not near or drawn in near:
            return None
        # "Between 0 and 100" may fairly mean 1 to 99.
        between = Span(drawn.low - 1, drawn.high + 1) in near
        if not asked and (between or _LEAVES_AN_END_OUT.search(self.first.printed)):
            return None
        details = drawn.low, drawn.high, near[-1].low, near[-1].high
        return Failure(Symptom.WRONG_RANGE, self.first, numbers=details)

    def hints(self) -> Failure | None:
        self._require_a_second_guess()
        for game in self.misses:
            if game.screen.trouble:
                return game.shows(Symptom.CRASH)
        # After its last allowed guess, a game may have no hint to give.
        hinted = [game for game in self.misses if game.screen.waiting or len(game.moves) == 1]
        uses = Counter((_message(game.screen), game.moves[-1].hint) for game in hinted)
        for game in hinted:
            message, (guess, hint) = _message(game.screen), game.moves[-1]
            # Of two uses of one message, the rarer is the wrong one.
            if uses[message, hint] <= uses[message, hint.opposite] and game.screen.waiting:
                return game.shows(Symptom.SAME_HINT, guess)
        if hinted and len({message for message, _hint in uses}) == 1:
            return hinted[0].shows(Symptom.SAME_HINT, hinted[0].moves[-1].guess)
        if hinted and all(_says(game.screen) is game.moves[-1].hint.opposite for game in hinted):
            return hinted[0].shows(Symptom.SWAPPED_HINTS, hinted[0].moves[-1].guess)
        return self._changes_its_secret()

    def ending(self) -> Failure | None:
        hints = {_message(game.screen) for game in self.misses if game.screen.waiting}
        for game in self.games:
            if game.screen.trouble or not (game.won or game.screen.waiting):
                return game.shows(Symptom.ENDS_EARLY, game.moves[-1].guess)
            # If it waits, it may be offering another game. That would not give a hint.
            if game.won and game.screen.waiting and not game.screen.draws:
                more = game.guess(self.span.low if game.secret > self.span.low else self.span.high)
                still = _message(more.screen) in hints and not more.screen.draws
                if still or _message(game.screen) in hints:
                    return game.shows(Symptom.NO_END)
        return None

    def count(self) -> Failure | None:
        # "First try!" needs no number.
        wins = [game for game in self.wins[1:] if game.won or game.screen.trouble]
        if not wins:
            return self.wins[1].shows(Symptom.ENDS_EARLY, self.wins[1].moves[-1].guess)
        told = [(game, numbers(_last_words(game))) for game in wins]
        wrong = [game for game, said in told if not game.won or len(game.moves) not in said]
        if not wrong:
            return None
        game = wrong[0]
        for off in (-1, 1):
            if all(len(each.moves) + off in said for each, said in told):
                return game.shows(Symptom.WRONG_COUNT, len(game.moves), len(game.moves) + off)
        if len({_verdict(each) for each in wins}) == len(wins) > 2:  # It may count in words.
            raise CannotJudge(Symptom.NOT_FOLLOWED, game.run)
        return game.shows(Symptom.NO_COUNT, len(game.moves))

    def verdicts(self) -> Failure | None:
        for game in self.wins:
            if not game.won:
                return game.shows(Symptom.ENDS_EARLY, game.moves[-1].guess)
        lucky, *good, slow = self.wins
        for one, other in ((lucky, good[0]), (good[-1], slow), (good[0], slow), (lucky, slow)):
            if _verdict(one) == _verdict(other):
                return other.shows(Symptom.SAME_VERDICT, len(one.moves), len(other.moves))
        for one, other in pairwise(good):
            if _verdict(one) != _verdict(other):
                return other.shows(Symptom.SPLIT_VERDICT, len(one.moves), len(other.moves))
        return None

    @cached_property
    def games(self) -> list[Game]:
        """Every secret's game, after each of its guesses. The shortest come first."""
        return sorted(self._close_in(), key=lambda game: len(game.moves))

    @cached_property
    def misses(self) -> list[Game]:
        return [game for game in self.games if not found(game.moves)]

    @cached_property
    def wins(self) -> list[Game]:
        """A game of one guess, one of two, and so on up to the third verdict."""
        secret = max(self.span.high - 1, self.span.low + GOOD_GUESSES)
        start = self._start(Secret(secret))
        return [start.guess(*range(secret - n, secret + 1)) for n in range(GOOD_GUESSES + 1)]

    def _close_in(self) -> Iterator[Game]:
        low, high = self.span.low, self.span.high
        spread = {low + (high - low) * nth // (MOST_SECRETS - 1) for nth in range(MOST_SECRETS)}
        for nth, secret in enumerate(sorted(spread)):
            game = self._start(Secret(secret))
            ends = (low, high) if nth % 2 else (high, low)
            misses = [n for n in (*ends, secret - 1, secret + 1) if n != secret and n in self.span]
            for guess in (*dict.fromkeys(misses), secret):
                if game.screen.waiting:
                    yield (game := game.guess(guess))
            if game.screen.overran:
                return

    def _start(self, secret: Secret) -> Game:
        run = Run.start(self.first.program, secret).reply(*self.first.typed)
        if not run.screen.waiting or _drawn(run, self.span) != self.span:
            raise CannotJudge(Symptom.NOT_FOLLOWED, run)
        return Game(run, secret.number)

    def _require_a_second_guess(self) -> None:
        """It may ask something else between guesses, such as "Go on?"."""
        low, high = self.span.low, self.span.high
        game = self._start(Secret(self.span.mid)).guess(low)
        if game.screen.waiting:
            screens = [game.guess(n).screen for n in (low + 1, game.secret, high)]
            if len(set(map(_message, screens))) == 1 and not screens[0].own_crash:
                raise CannotJudge(Symptom.NOT_FOLLOWED, game.run)

    def _changes_its_secret(self) -> Failure | None:
        """In the other games, every draw gives the secret. Here a late one gives another number."""
        secret = self.span.high - 1
        guesses = range(secret - 3, secret)
        steady = self._start(Secret(secret)).guess(*guesses)
        game = self._start(Secret(secret, until=len(self.first.typed) + 1)).guess(*guesses)
        redrawn = any(self.span in screen.draws for screen in game.run.screens[-2:])
        if redrawn and _message(game.screen) != _message(steady.screen):
            return game.shows(Symptom.SECRET_CHANGES)
        return None


def _last_words(game: Game) -> str:
    """What it says after the right guess, even if it first asks for Enter or another game."""
    after = game.run.reply("n").screen
    extra = game.screen.waiting and not (after.waiting or after.trouble)
    return game.screen.printed + (f"\n{after.printed}" if extra else "")


def _verdict(game: Game) -> frozenset[str]:
    """Its words and signs, less the count, however that is written: "3", "3rd" or "***"."""
    return frozenset(re.findall(r"\w+|\S", re.sub(r"-?\d+(st|nd|rd|th)?", " ", _last_words(game))))
