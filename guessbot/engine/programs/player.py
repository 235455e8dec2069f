"""Playing a student's game, with each secret chosen for it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Failure
from guessbot.engine.programs.opening import Opening
from guessbot.engine.programs.printed import shape
from guessbot.engine.programs.runs import CannotJudge, Run, Screen, Secret
from guessbot.engine.programs.tasks import FEWEST_IN_A_GAME
from guessbot.engine.span import Move, Span, found, true_hint

MOST_SECRETS = 100  # Of a wider range, this many are played, evenly spread.
# From both sides, as each may be counted in its own place.
_CLOSING_IN = (-5, -4, -3, 2, -2, 1, -1, 0)


class Trial(NamedTuple):
    """A run with a known secret, and the guesses that it has taken."""

    run: Run
    secret: int
    moves: tuple[Move, ...]
    goes_on: bool  # It waits for another guess, after a wrong one.

    @property
    def screen(self) -> Screen:
        return self.run.screen

    @property
    def won(self) -> bool:
        return found(self.moves) and not self.screen.trouble

    def shows(self, symptom: Symptom, *numbers: int) -> Failure:
        """This symptom, unless the game ended in worse trouble."""
        if trouble := self.screen.trouble:
            symptom, numbers = trouble, ()
        return Failure(symptom, self.run, self.secret, self.moves, numbers)

    def cut_short(self) -> Failure:
        if not self.moves:
            return self.shows(Symptom.NEVER_ASKS)
        return self.shows(Symptom.ENDS_EARLY, self.moves[-1].guess)


class Player:
    """All the games that the checks look at."""

    def __init__(self, first: Run, span: Span) -> None:
        self.first, self.span = first, span
        self._questions = {shape(first.screen.last_line)}
        # Every secret's game, as it stood after each guess. The shortest come first.
        self.games = sorted(self._close_in(), key=lambda game: len(game.moves))
        self.misses = [game for game in self.games if game.moves and not found(game.moves)]
        self.wins = list(self._win_in_turn())

    def play(self, secret: Secret, guesses: Iterable[int]) -> list[Trial]:
        """The game at its start, and after each guess that it takes."""
        run = Run.start(self.first.program, secret).reply(*self.first.typed)
        if run.screen.waiting and _drawn(run, self.span) != self.span:
            raise CannotJudge(Symptom.NOT_FOLLOWED, run)
        games = [Trial(run, secret.number, (), run.screen.waiting)]
        for guess in guesses:
            if games[-1].goes_on:
                run = run.reply(guess)
                moves = (*games[-1].moves, Move(guess, true_hint(secret.number, guess)))
                goes_on = not found(moves) and self._wants_a_guess(run, secret)
                games.append(Trial(run, secret.number, moves, goes_on))
        return games

    def _close_in(self) -> Iterator[Trial]:
        low, high = self.span.low, self.span.high
        spread = {low + (high - low) * nth // (MOST_SECRETS - 1) for nth in range(MOST_SECRETS)}
        for nth, secret in enumerate(sorted(spread)):
            ends = (low, high) if nth % 2 else (high, low)
            misses = [n for n in (*ends, secret - 1, secret + 1) if n != secret and n in self.span]
            games = self.play(Secret(secret), (*dict.fromkeys(misses), secret))
            yield from games
            if games[-1].screen.overran:
                return

    def _win_in_turn(self) -> Iterator[Trial]:
        """A game of one guess, one of two, and so on up to eight."""
        secret, game = self.span.high - 2, None
        for misses in range(min(len(_CLOSING_IN), self.span.size)):
            if game is None or not game.screen.overran:  # One that hangs stands for the rest.
                guesses = (secret + step for step in _CLOSING_IN[-misses - 1 :])
                game = self.play(Secret(secret), guesses)[-1]
            yield game

    def _wants_a_guess(self, run: Run, secret: Secret) -> bool:
        """After a wrong guess it may instead offer another game, or ask who knows what."""
        question = shape(run.screen.last_line)
        if not run.screen.waiting or question in self._questions:
            return run.screen.waiting
        span = self.span
        spread = span.low, span.mid, span.high, secret.number - 1, secret.number + 1
        others = (n for n in spread if n in span and str(n) not in run.typed)
        starts = (Run.start(run.program, Secret(n)) for n in (secret.number, *others))
        told = run.reply(secret.number)
        crashes = told.screen.error and not told.choked  # As it does on comparing a text.
        if crashes or _differ(start.reply(*told.typed).screen for start in starts):
            self._questions.add(question)
            return True
        if question == shape(self.play(secret, [secret.number])[-1].screen.last_line):
            return False
        raise CannotJudge(Symptom.NOT_FOLLOWED, run)


def first_question(opening: Opening) -> tuple[Run, Span | None]:
    """The run up to the first guess, and its range. Or a fault of its own, and no range."""
    usual = opening.span

    def distance(run: Run) -> float | None:
        if (span := _drawn(run, usual)) is None:
            return None
        # The same reply leads different ways with different secrets, as a name would not.
        guessed = (_middle_guessed(run, span, step) for step in (0, -1, 1))
        if not (opening.is_own_fault(run.reply(span.mid)) or _differ(guessed)):
            return None
        return 2 * (abs(span.low - usual.low) + abs(span.high - usual.high))

    if (first := opening.best(distance)) and (span := _drawn(first, usual)):
        return _as_it_plays(first, span)
    runs = list(opening.runs())
    if fault := next(filter(opening.is_own_fault, runs), None):
        return fault, None
    if not any(_drawn(run, usual) for run in runs):
        raise CannotJudge(Symptom.NO_DRAW, opening.start)
    if any(len({message(run.reply(n).screen) for n in (1, usual.high)}) > 1 for run in runs):
        raise CannotJudge(Symptom.NOT_FOLLOWED, opening.start.reply(usual.mid))
    raise CannotJudge(Symptom.NO_HINTS, opening.start)


def _drawn(run: Run, asked: Span) -> Span | None:
    """The widest range that it draws from, before the first guess or just after."""
    draws = run.draws or run.reply(asked.mid).draws
    wide = [span for span in draws if span.size >= FEWEST_IN_A_GAME]
    return max(wide, key=lambda span: span.size, default=None)


def _differ(screens: Iterator[Screen]) -> bool:
    """Whether it compared guesses with secrets, or hung in trying to."""
    first = next(screens)
    return first.overran or any(_said(screen) != _said(first) for screen in screens)


def _said(screen: Screen) -> object:
    """A hint may be a bare number, such as -1 or 1."""
    return message(screen), re.findall(r"(?m)^\W*\d\W*$", screen.printed)


def _middle_guessed(run: Run, span: Span, step: int) -> Screen:
    """With a draw that is this far from the middle."""
    return Run.start(run.program, Secret(span.mid + step)).reply(*run.typed, span.mid).screen


def _as_it_plays(first: Run, drawn: Span) -> tuple[Run, Span]:
    """Its secret may be the draw and one more, as in `randrange(100) + 1`, or one less."""
    said = {}
    for step in (0, -1, 1, -2, 2):
        if (screen := _middle_guessed(first, drawn, step)).overran:
            return first, drawn
        said[step] = message(screen)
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


def message(screen: Screen) -> tuple[str, bool, Symptom | None]:
    return "" if screen.overran else shape(screen.printed), screen.waiting, screen.trouble
