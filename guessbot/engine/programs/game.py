"""The five checks of a game.

Its messages may be in any language, so they are compared with each other before they are read: a
guess too high must never get the message that a guess too low gets, and so on.
"""

import re
from collections import Counter, defaultdict
from itertools import dropwhile

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Check, Failure, Findings, Result, State, marked
from guessbot.engine.programs.opening import Opening, made_up_numbers
from guessbot.engine.programs.phrases import hints_in
from guessbot.engine.programs.player import Player, Trial, first_question, message
from guessbot.engine.programs.printed import numbers, shape, stated_ranges
from guessbot.engine.programs.runs import CannotJudge, Run, Secret
from guessbot.engine.programs.tasks import GAME_SPAN, GOOD_GUESSES, Assignment
from guessbot.engine.span import DEFAULT_SPAN, Hint, Span

_THE_EXERCISES_OWN = ("that was lucky", "good job", "not very impressive")


def judge_game(start: Run, asked: Assignment, literals: tuple[str, ...]) -> Findings:
    first, drawn = first_question(Opening(start, asked.span or DEFAULT_SPAN, literals))
    if drawn is None:
        return Failure(first.screen.trouble or Symptom.CRASH, first).findings(asked)
    player = Player(first, drawn)
    if _has_a_rival(player):
        raise CannotJudge(Symptom.NOT_FOLLOWED, first)
    wins = {len(game.moves): _said_on_winning(player, game) for game in player.wins if game.won}
    hints, ending = _hints(player), _ending(player)
    if isinstance(hints, Failure) and isinstance(ending, Failure) and hints.run and ending.run:
        same_trouble = hints.run.screen.trouble and hints.symptom is ending.symptom
        ending = State.UNTESTED if same_trouble else ending
    results = {
        Check.RANGE: _range(player, asked.span),
        Check.HINTS: hints,
        Check.ENDING: ending,
        Check.COUNT: _count(player, wins),
        Check.VERDICTS: _verdicts(player, wins),
    }
    return marked(asked, results)


def _has_a_rival(player: Player) -> bool:
    """One who guesses by chance wins at once, as every draw gives the secret."""
    secret, opening = player.span.mid, len(player.first.typed)
    always, at_first = (
        player.play(each, [secret + 1])[-1] for each in (Secret(secret), Secret(secret, opening))
    )
    return at_first.goes_on and not (always.goes_on or always.screen.trouble)


def _range(player: Player, asked: Span | None) -> Result:
    first, drawn, text = player.first, player.span, player.first.printed.lower()
    if asked and asked != drawn and made_up_numbers(first):
        raise CannotJudge(Symptom.NOT_FOLLOWED, first)
    stated = [
        span
        for span in stated_ranges(text)
        if abs(span.low - drawn.low) <= 1 or abs(span.high - drawn.high) <= 1
    ]
    # "Between 0 and 100" may fairly mean 1 to 99. The exercise says "1 and 99" of its 0 to 99.
    is_fair = Span(drawn.low - 1, drawn.high + 1) in stated or re.search("exclu|not incl", text)
    right = [asked] if asked else [] if is_fair or drawn == GAME_SPAN else stated
    if not right or drawn in right:
        return State.PASSED
    ends = drawn.low, drawn.high, right[-1].low, right[-1].high
    return Failure(Symptom.WRONG_RANGE, first, numbers=ends)


def _hints(player: Player) -> Result:
    for game in player.misses:
        if game.screen.trouble:
            return game.shows(Symptom.CRASH)
    # After its last allowed guess, a game may have no hint to give.
    hinted = [game for game in player.misses if game.goes_on] or player.misses
    if not hinted:
        return State.UNTESTED
    own, unread = _own_lines(hinted), False
    rules = _lines(player.first.printed)
    for game in hinted:
        (guess, hint), lines = game.moves[-1], game.screen.printed.splitlines()
        read = hints_in("\n".join(line for line in lines if shape(line) not in rules))
        if any(each.sure and each.hint is not hint for each in read):
            return game.shows(Symptom.SWAPPED_HINTS, guess)
        unread |= {each.hint for each in read} != {hint}
    for game in () if _hints_in_numbers(player) else hinted:
        if not _lines(game.screen.printed) & own[game.moves[-1].hint]:
            return game.shows(Symptom.SAME_HINT, game.moves[-1].guess)
    wrong = _hint_on_a_win(player) or _steady_secret(player)
    return wrong or (State.UNDECIDED if unread else State.PASSED)


def _hints_in_numbers(player: Player) -> bool:
    """Such as -1 and 1, or the range that is left. To give the secret away is no hint."""
    guess = player.span.mid
    low, high = (player.play(Secret(guess + off), [guess])[-1] for off in (2, -2))
    told = [[n for n in numbers(game.screen.printed) if n != game.secret] for game in (low, high)]
    return message(low.screen) == message(high.screen) and told[0] != told[1]


def _own_lines(misses: list[Trial]) -> dict[Hint, set[str]]:
    """The lines that belong to each hint. Of two uses of one line, the rarer is the wrong one."""
    games = Counter(game.moves[-1].hint for game in misses)
    uses = Counter((line, g.moves[-1].hint) for g in misses for line in _lines(g.screen.printed))
    own = defaultdict(set)
    for (line, hint), times in uses.items():
        if times * max(1, games[hint.opposite]) > 2 * uses[line, hint.opposite] * games[hint]:
            own[hint].add(line)
    return own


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
    changed = redrawn and message(game.screen) != message(steady.screen)
    return game.shows(Symptom.SECRET_CHANGES) if changed else None


def _ending(player: Player) -> Result:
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
    return State.PASSED


def _said_on_winning(player: Player, game: Trial) -> list[str]:
    """From the first line that no wrong guess would have got, and past an Enter or a "no"."""
    run, after = game.run, game.run.reply("n").screen
    extra = after.printed if run.screen.waiting and not (after.waiting or after.trouble) else ""
    wrong = [*(move.guess for move in game.moves[:-1]), game.secret + 1]
    missed = player.play(Secret(game.secret), wrong)[-1]
    usual = _lines(missed.screen.printed if missed.goes_on else "")
    said = filter(None, map(str.strip, f"{run.screen.printed}\n{extra}".splitlines()))
    return list(dropwhile(lambda line: shape(line) in usual, said))


def _count(player: Player, wins: dict[int, list[str]]) -> Result:
    # "First try!" needs no number.
    told = {count: numbers("\n".join(said)) for count, said in wins.items() if count > 1}
    count = next((count for count, said in told.items() if count not in said), None)
    if count is None:
        return State.PASSED if told else State.UNTESTED
    game = player.wins[count - 1]
    for off in (-1, 1):
        if all(each + off in said for each, said in told.items()):
            return game.shows(Symptom.WRONG_COUNT, count, count + off)
    if len({shape(" ".join(wins[each])) for each in told}) == len(told) > 3:
        return State.UNDECIDED  # It may count in words.
    return game.shows(Symptom.NO_COUNT, count)


def _verdicts(player: Player, wins: dict[int, list[str]]) -> Result:
    """Something must be said on just the first guess, something on 2 to 5, and so on."""
    if not wins.keys() >= set(range(1, GOOD_GUESSES + 2)):
        return State.UNTESTED
    said_on: defaultdict[str, set[int]] = defaultdict(set)
    forms = Counter(map(shape, {line for said in wins.values() for line in said}))
    for count, said in wins.items():
        for line in said:
            # A line that takes just three forms may tell them apart by its numbers.
            blanked = line if forms[shape(line)] == 3 else shape(line)
            for part in (blanked, *re.findall(r"[^\W\d]+", line.lower())):
                said_on[part].add(count)
    groups = [{1}, set(range(2, GOOD_GUESSES + 1)), {n for n in wins if n > GOOD_GUESSES}]
    own = [
        {count for count, said in wins.items() if phrase in " ".join(said).lower()}
        for phrase in _THE_EXERCISES_OWN
    ]
    wrong = [
        group ^ counts
        if all(own)
        else min((group ^ each for each in (set(), *said_on.values())), key=len)
        for group, counts in zip(groups, own, strict=True)
    ]
    if count := min(set().union(*wrong), default=0):
        return player.wins[count - 1].shows(Symptom.WRONG_MESSAGE, count)
    return State.PASSED


def _lines(printed: str) -> set[str]:
    return set(map(shape, printed.splitlines())) - {""}
