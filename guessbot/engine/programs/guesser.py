"""The five checks of a guesser."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Check, Failure, Findings, Result, State, marked
from guessbot.engine.programs.opening import Opening, made_up_numbers
from guessbot.engine.programs.printed import NARROWEST_RANGE, numbers, stated_ranges
from guessbot.engine.programs.questions import Questions, nearest_middle, off_middle
from guessbot.engine.programs.runs import CannotJudge, Run
from guessbot.engine.programs.scores import scored
from guessbot.engine.programs.sweep import Sweep
from guessbot.engine.programs.tasks import GAME_SPAN, Assignment
from guessbot.engine.programs.words import asks_alike, find_words, has_other_ways, steering, tried
from guessbot.engine.refusals import Refusal
from guessbot.engine.span import DEFAULT_SPAN, Hint, Move, Span

MOST_READ = 20  # Numbers before its first guess.


def judge_guesser(start: Run, asked: Assignment, literals: tuple[str, ...]) -> Findings:
    first = _first_question(Opening(start, asked.secrets, literals))
    if first.screen.trouble:
        return Failure(first.screen.trouble, first).findings(asked)
    words = asked.words or find_words(first, literals)
    guess = int(Questions.learn(first, words, asked.secrets).asked(first.screen) or 0)
    spans = [asked.span] if asked.span else _ranges(first, guess)
    played: list[Findings] = []
    for span in spans:
        # The range may be too wide, and a second reading may lead where the judge can't follow.
        with suppress(Refusal, *[CannotJudge][: len(played)]):
            if not any(each.passes for each in played):
                played.append(_checked(first, replace(asked, span=span, words=words)))
    if not played:
        raise CannotJudge(Symptom.OTHER_RANGE, first, numbers=(spans[0].low, spans[0].high))
    best = max(played, key=lambda each: each.mark or 0)
    if not (best.passes or asked.words):
        _doubt_the_words(first, best, literals)
    if not (best.passes or asked.span):
        _doubt_the_range(first, best, guess)
    return best


def _first_question(opening: Opening) -> Run:
    """The run up to its first guess, or up to a fault of its own on the way there."""
    span, literals = opening.span, opening.literals

    def distance(run: Run) -> float | None:
        guess = nearest_middle(run.screen, span)
        if guess is None or _is_late(run):
            return None
        if not (steering(run, literals) or _may_be_a_guess(run, opening)):
            return None
        return off_middle(guess, span)

    if first := opening.best(distance):
        return first
    runs = [run for run in opening.runs() if not _is_late(run)]
    for run in runs:
        if opening.is_own_fault(run) or (run.screen.waiting and _shows_the_middle(run, span)):
            return run
    shown = ({*numbers(run.screen.last_line)} - {*numbers(" ".join(run.typed))} for run in runs)
    if any(shown) or any(run.screen.trouble for run in runs):
        raise CannotJudge(Symptom.NOT_FOLLOWED, opening.start.reply("h"))
    raise CannotJudge(Symptom.NO_GUESS, opening.start)


def _is_late(run: Run) -> bool:
    """Made-up replies must not pass for answers, or its first guesses would go uncounted."""
    return any(asks_alike(run, run.after(nth)) for nth in range(len(run.typed)))


def _may_be_a_guess(run: Run, opening: Opening) -> bool:
    """Its answers lead different ways, as they don't when it asks for a name."""
    after, shown = tried(run, find_words(run, opening.literals)).values(), numbers(run.printed)
    ways = {(each.screen.waiting, *numbers(each.screen.printed)) for each in after}
    moves = any(asks_alike(run, e) and {*numbers(e.screen.printed)} - {*shown} for e in after)
    return len(ways) > 1 and (moves or _shows_the_middle(run, opening.span))


def _shows_the_middle(run: Run, span: Span) -> bool:
    return _off_centre(run, _stated(run) or span) <= 1


def _off_centre(run: Run, span: Span) -> float:
    return min((off_middle(n, span) for n in numbers(run.screen.printed)), default=span.size)


def _stated(first: Run) -> Span | None:
    """In any language, a number that is twice its first guess is the top of its range."""
    said = numbers(first.printed)[-MOST_READ:]
    tops = (Span(0 if low == 0 else 1, int(high)) for low, high in pairwise([1, *said]))
    halved = [top for top in tops if top.size >= NARROWEST_RANGE and _off_centre(first, top) <= 1]
    # With no number beside it, "Guess 1 - 50?" is no range.
    stated = stated_ranges(first.printed)[-MOST_READ:] if len(said) > 2 else []
    best = min(
        reversed(stated), key=lambda span: _off_centre(first, span) / span.size, default=None
    )
    return best or max(halved, key=lambda span: span.size, default=None)


def _ranges(first: Run, guess: int) -> list[Span]:
    """Each that it may fairly be made for."""
    if not (stated := _stated(first)):
        return [DEFAULT_SPAN, GAME_SPAN] if guess <= DEFAULT_SPAN.high else [Span(1, 2 * guess)]
    if stated.low == 0 and re.search("(?i)between|entre|zwischen", first.printed):
        return [stated, Span(0, stated.high - 1), Span(1, stated.high)]
    return [stated]


def _checked(first: Run, assignment: Assignment) -> Findings:
    assert assignment.words
    span = assignment.secrets
    sweep = Sweep(Questions.learn(first, assignment.words, span))
    sweep.play(first, (), span)
    misses = sorted(sweep.misses, key=lambda each: (len(each.moves), each.secret))
    for miss in misses:
        if miss.symptom is Symptom.NOT_FOLLOWED:
            raise CannotJudge(Symptom.NOT_FOLLOWED, miss.run)
    wins = {secret: win.moves for secret, win in sweep.wins.items()}
    stars = scored(Failure(Symptom.SLOW).findings(assignment), wins).stars
    deaf = _not_listening(sweep.questions)
    quick = State.PASSED if stars >= 2 else Failure(Symptom.SLOW)
    results: dict[Check, Result] = {
        Check.ASKS: State.PASSED,
        Check.LISTENS: deaf or State.PASSED,
        Check.FINDS: State.UNTESTED if deaf else misses[0] if misses else State.PASSED,
        Check.STOPS: State.UNTESTED if deaf or not wins else _stops(sweep),
        Check.QUICK: quick if 2 * len(wins) >= span.size else State.UNTESTED,
    }
    findings = scored(marked(assignment, results), wins)
    return replace(findings, untried=sweep.untried, stars=stars if findings.passes else 0)


def _not_listening(questions: Questions) -> Failure | None:
    first, span = questions.first, questions.span
    guess = questions.asked(first.screen) or 0
    for hint, secret in ((Hint.LOWER, span.low), (Hint.HIGHER, span.high)):
        move, word = Move(int(guess), hint), questions.words.of(hint)
        if not (left := span.after([move])).size:
            continue
        run = first.reply(word)
        second, wrong = questions.guess(run.screen, left), len(run.typed)
        if second is None:
            return Failure(run.screen.trouble or Symptom.ASKS_ONCE, run, secret, (move,))
        if second == guess:
            shown = run.reply(word)
            return Failure(Symptom.REPEATS, shown, secret, (move,) * 3, (move.guess,), wrong)
        if (second > guess) != (hint is Hint.HIGHER):
            moves = move, Move(int(second), hint)
            return Failure(Symptom.WRONG_WAY, run, secret, moves, went_wrong=wrong)
    return None


def _stops(sweep: Sweep) -> Result:
    asked, word = sweep.questions.asked, sweep.questions.words.correct
    wins = sorted(sweep.wins.items(), key=lambda win: (len(win[1].moves), win[0]))
    for secret, (moves, _left, end) in wins:
        if end.screen.trouble:
            return Failure(end.screen.trouble, end, secret, moves)
    # A new game starts from the whole range, and a single wait may be for Enter.
    going_on = [
        Failure(Symptom.NO_END, end, secret, moves)
        for secret, (moves, left, end) in wins
        if (guess := asked(end.screen)) is not None
        and left.low - 1 <= guess <= left.high + 1
        and end.reply(word).screen.waiting
    ]
    return going_on[0] if 2 * len(going_on) > max(len(wins), 2) else State.PASSED


def _doubt_the_words(first: Run, found: Findings, literals: tuple[str, ...]) -> None:
    """A failure may come from the words that the judge chose, and not from the program."""
    words = found.assignment.words
    assert words
    if found.checks[Check.LISTENS] is State.FAILED:
        choked = any(first.reply(word).choked for word in words[:2] if word not in literals)
        if choked or has_other_ways(first, words, literals):
            raise CannotJudge(Symptom.UNKNOWN_WORDS, first.reply(words.higher))
    is_known = words.correct in literals or {"h", "l"} & set(literals)
    if found.checks[Check.STOPS] is State.FAILED and not is_known:
        end = first.reply(words.correct)
        if end.screen.waiting or end.choked:
            raise CannotJudge(Symptom.UNKNOWN_WORDS, end)


def _doubt_the_range(first: Run, found: Findings, guess: int) -> None:
    span = found.assignment.secrets
    # The judge may have set the range badly, or have read a dash as a minus.
    if (made_up_numbers(first) and not _shows_the_middle(first, span)) or guess < 0 <= span.low:
        raise CannotJudge(Symptom.NOT_FOLLOWED, first)
    if _stated(first):
        return
    if guess > DEFAULT_SPAN.high:
        raise CannotJudge(Symptom.OTHER_RANGE, first, numbers=(span.low, span.high))
    # Finding just 1 to 20 is the sign of another range. Missing just the last is a bug.
    hits = [secret for secret, tries in enumerate(found.tries, span.low) if tries]
    if NARROWEST_RANGE <= len(hits) == hits[-1] - hits[0] + 1 < span.size - 2:
        raise CannotJudge(Symptom.OTHER_RANGE, first, numbers=(hits[0], hits[-1]))
