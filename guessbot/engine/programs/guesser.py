"""Playing a guesser on every secret.

Secrets that have had the same answers so far share one game. So the games form a tree, and each
question in it is asked only once.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

from guessbot.engine.bugs import REPEATS_SHOWN, Symptom
from guessbot.engine.programs.findings import Failure, Findings, Ruling
from guessbot.engine.programs.limits import MOST_OVERRUNS, MOST_RULED_OUT
from guessbot.engine.programs.opening import best_opening, made_up_numbers, openings
from guessbot.engine.programs.printed import NARROWEST_RANGE, numbers, stated_ranges
from guessbot.engine.programs.questions import Questions, nearest_middle, off_middle, takes_answers
from guessbot.engine.programs.runs import CannotJudge, Run
from guessbot.engine.programs.scores import scored
from guessbot.engine.programs.tasks import Assignment
from guessbot.engine.span import MAX_TRIES, Hint, Move, Span

Moves = tuple[Move, ...]


def judge_guesser(start: Run, assignment: Assignment) -> Findings:
    span = assignment.secrets
    first = _first_question(start, assignment)
    if not first.screen.waiting:
        return Failure(first.screen.trouble or Symptom.CRASH, first).findings(assignment)
    sweep = Sweep(Questions.learn(first, assignment.words, span))
    sweep.play(first, (), span)
    if sweep.failures:
        findings = _to_blame(sweep).findings(assignment)
        return replace(scored(findings, sweep.wins), untried=sweep.untried)
    findings = scored(Findings(assignment, Ruling.PASSED), sweep.wins)
    return replace(findings, symptom=Symptom.SLOW) if findings.stars == 1 else findings


def _first_question(start: Run, assignment: Assignment) -> Run:
    """The run up to its first guess, or up to a fault of its own on the way there."""
    span = assignment.secrets

    def distance(run: Run) -> float | None:
        guess = nearest_middle(run.screen, span)
        if guess is None or not takes_answers(run, assignment.words):
            return None
        return off_middle(guess, span)

    if first := best_opening(start, span, distance):
        return first
    for run in openings(start, span):
        if run.screen.own_fault or (run.screen.waiting and _shows_the_middle(run, span)):
            return run
    raise CannotJudge(Symptom.NOT_FOLLOWED, start.reply(assignment.words.higher))


def _shows_the_middle(run: Run, span: Span) -> bool:
    return any(off_middle(number, span) <= 1 for number in numbers(run.screen.printed))


@dataclass
class Sweep:
    questions: Questions
    wins: dict[int, Moves] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    overruns: int = 0
    untried: int = 0

    def play(self, run: Run, moves: Moves, left: Span, ruled_out: int = 0) -> None:
        """Play on, for all the secrets that are left after these moves."""
        guess = self.questions.guess(run.screen, left)
        if guess is None:
            self._fail(self._why_no_guess(run), run, moves, left)
        elif guess != int(guess):
            self._fail(Symptom.FRACTION, run, moves, left)
        elif ruled_out == MOST_RULED_OUT:
            self.failures.append(self._stuck(run, moves, left.low))
        elif len(moves) == MAX_TRIES:
            self._fail(Symptom.OUT_OF_GUESSES, run, moves, left)
        else:
            self._answer(run, moves, left, int(guess), ruled_out + (int(guess) not in left))

    def _answer(self, run: Run, moves: Moves, left: Span, guess: int, ruled_out: int) -> None:
        for hint in (Hint.CORRECT, Hint.LOWER, Hint.HIGHER):
            move, word = Move(guess, hint), self.questions.words.of(hint)
            if not (secrets := left.after([move])).size:
                continue
            if hint is Hint.CORRECT:
                self.wins[guess] = (*moves, move)
                if not self.overruns:
                    self._check_the_end(run, word, self.wins[guess])
            elif not run.screen.waiting:
                self._fail(Symptom.STOPS_SHORT, run, moves, secrets)
            elif self.overruns >= MOST_OVERRUNS:
                self.untried += secrets.size
            else:
                self.play(run.reply(word), (*moves, move), secrets, ruled_out)

    def _check_the_end(self, run: Run, word: str, moves: Moves) -> None:
        end, secret, asked = run.reply(word), moves[-1].guess, self.questions.asked
        if end.screen.trouble:
            self._fail(end.screen.trouble, end, moves, Span(secret, secret))
        # Its opening guess again may be a new game, and a single wait may be for Enter.
        elif moves[0].guess != secret == asked(end.screen) == asked(end.reply(word).screen):
            self._fail(Symptom.NO_END, end, moves, Span(secret, secret))

    def _why_no_guess(self, run: Run) -> Symptom:
        if run.screen.waiting and not self.questions.offers_another_game(run.screen):
            return Symptom.NOT_FOLLOWED
        return run.screen.trouble or Symptom.STOPS_SHORT

    def _fail(self, symptom: Symptom, run: Run, moves: Moves, left: Span) -> None:
        self.overruns += run.screen.overran
        self.failures.append(Failure(symptom, run, left.low, moves))

    def _stuck(self, run: Run, moves: Moves, secret: int) -> Failure:
        """The game, up to where it is plain that it gets nowhere."""
        guesses = [move.guess for move in moves]
        guess, times = Counter(guesses).most_common(1)[0]
        if times >= MOST_RULED_OUT // REPEATS_SHOWN:
            symptom = Symptom.REPEATS
            last = [nth for nth, each in enumerate(guesses) if each == guess][REPEATS_SHOWN - 1]
        else:
            symptom, span = Symptom.RULED_OUT, self.questions.span
            last = next(n for n, each in enumerate(guesses) if each not in span.after(moves[:n]))
        typed = run.typed[: len(self.questions.first.typed) + last]
        shown = Run.start(run.program).reply(*typed)
        return Failure(symptom, shown, secret, moves[: last + 1], (guesses[last],))


def _to_blame(sweep: Sweep) -> Failure:
    """The shortest game that fails, once it is sure that the fault is the program's."""
    questions = sweep.questions
    first, span = questions.first, questions.span
    failures = sorted(sweep.failures, key=lambda each: (len(each.moves), each.secret))
    # One that finds most secrets clearly hears "higher" and "lower", or has no need to.
    doubted = [Hint.CORRECT] if 2 * len(sweep.wins) > span.size + 1 else list(Hint)
    for hint in doubted:
        if questions.ignores(hint):
            for failure in failures:  # A hang at the first answer is a bug, whatever its words.
                if len(failure.moves) == 1 and failure.run and failure.run.screen.own_fault:
                    return failure
            raise CannotJudge(Symptom.UNKNOWN_WORDS, first.reply(questions.words.of(hint)))
    for failure in failures:
        if failure.symptom is Symptom.NOT_FOLLOWED:
            raise CannotJudge(Symptom.NOT_FOLLOWED, failure.run)
        if failure.run and failure.run.choked:
            raise CannotJudge(Symptom.UNKNOWN_WORDS, failure.run)
    guess = questions.asked(first.screen) or 0
    # The judge may have set the range badly, or have read a dash as a minus.
    if (made_up_numbers(first) and not _shows_the_middle(first, span)) or guess < 0 <= span.low:
        raise CannotJudge(Symptom.NOT_FOLLOWED, first)
    if questions.goes_the_wrong_way():
        higher = (each for each in failures if each.moves and each.moves[0].hint is Hint.HIGHER)
        return next(higher, failures[0])._replace(symptom=Symptom.WRONG_WAY, numbers=())
    ranges = [each for each in stated_ranges(first.printed) if each.high != guess]  # "Try 1 - 50?"
    for stated in (*ranges, *_all_it_finds(sweep))[:1]:
        failures = [each for each in failures if each.secret is not None and each.secret in stated]
        if not failures:
            raise CannotJudge(Symptom.OTHER_RANGE, first, numbers=(stated.low, stated.high))
    return failures[0]


def _all_it_finds(sweep: Sweep) -> list[Span]:
    """Finding just 1 to 20 is the sign of another range. Missing just the last is a bug."""
    span, run = sweep.questions.span, Span(min(sweep.wins, default=1), max(sweep.wins, default=0))
    whole = NARROWEST_RANGE <= run.size == len(sweep.wins) < span.size - 2
    slow = any(failure.symptom is Symptom.OUT_OF_GUESSES for failure in sweep.failures)
    return [run] if whole and not slow else []
