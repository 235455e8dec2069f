"""Playing a guesser on every secret.

Secrets that have had the same answers so far share one game. So the games form a tree, and each
question in it is asked only once.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from guessbot.engine.bugs import REPEATS_SHOWN, Symptom
from guessbot.engine.programs.findings import Failure
from guessbot.engine.programs.limits import MOST_OVERRUNS, MOST_RULED_OUT
from guessbot.engine.programs.questions import Questions
from guessbot.engine.programs.runs import Run
from guessbot.engine.span import MAX_TRIES, Hint, Move, Span

Moves = tuple[Move, ...]


class Win(NamedTuple):
    moves: Moves
    left: Span  # Before the right guess.
    end: Run  # After it was told so.


@dataclass
class Sweep:
    questions: Questions
    wins: dict[int, Win] = field(default_factory=dict)
    misses: list[Failure] = field(default_factory=list)
    overruns: int = 0
    untried: int = 0

    def play(self, run: Run, moves: Moves, left: Span, ruled_out: int = 0) -> None:
        """Play on, for all the secrets that are left after these moves."""
        guess = self.questions.guess(run.screen, left)
        if guess is None:
            self._miss(self.questions.why_no_guess(run.screen), run, moves, left)
        elif guess != int(guess):
            self._miss(Symptom.FRACTION, run, moves, left)
        elif ruled_out == MOST_RULED_OUT:
            self.misses.append(self._stuck(run, moves, left.low))
        elif len(moves) == MAX_TRIES:
            self._miss(Symptom.OUT_OF_GUESSES, run, moves, left)
        else:
            self._answer(run, moves, left, int(guess), ruled_out + (int(guess) not in left))

    def _answer(self, run: Run, moves: Moves, left: Span, guess: int, ruled_out: int) -> None:
        for hint in (Hint.CORRECT, Hint.LOWER, Hint.HIGHER):
            move, word = Move(guess, hint), self.questions.words.of(hint)
            if not (secrets := left.after([move])).size:
                continue
            if hint is Hint.CORRECT:
                end = run if self.overruns else run.reply(word)
                self.overruns += end.screen.overran
                self.wins[guess] = Win((*moves, move), left, end)
            elif not run.screen.waiting:
                self._miss(Symptom.STOPS_SHORT, run, moves, secrets)
            elif self.overruns >= MOST_OVERRUNS:
                self.untried += secrets.size
            else:
                self.play(run.reply(word), (*moves, move), secrets, ruled_out)

    def _miss(self, symptom: Symptom, run: Run, moves: Moves, left: Span) -> None:
        self.overruns += run.screen.overran
        self.misses.append(Failure(symptom, run, left.low, moves, (), self._went_wrong(moves)))

    def _stuck(self, run: Run, moves: Moves, secret: int) -> Failure:
        """The game, up to where it is plain that it gets nowhere."""
        guesses = [move.guess for move in moves]
        guess, times = Counter(guesses).most_common(1)[0]
        if times >= MOST_RULED_OUT // REPEATS_SHOWN:
            symptom = Symptom.REPEATS
            last = [nth for nth, each in enumerate(guesses) if each == guess][REPEATS_SHOWN - 1]
        else:
            symptom, last = Symptom.RULED_OUT, self._ruled_out(moves)[0]
        shown, wrong = run.after(self._replies(moves[:last])), self._went_wrong(moves)
        return Failure(symptom, shown, secret, moves[: last + 1], (guesses[last],), wrong)

    def _ruled_out(self, moves: Moves) -> list[int]:
        span = self.questions.span
        return [nth for nth, move in enumerate(moves) if move.guess not in span.after(moves[:nth])]

    def _went_wrong(self, moves: Moves) -> int | None:
        return next((self._replies(moves[:nth]) for nth in self._ruled_out(moves)), None)

    def _replies(self, moves: Moves) -> int:
        answers = (self.questions.words.of(move.hint) for move in moves)
        return len(self.questions.first.typed) + sum(1 + each.count("\n") for each in answers)
