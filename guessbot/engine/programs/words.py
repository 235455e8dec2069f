"""Finding a guesser's words, by trying the literals that are in it."""

import re
from collections.abc import Iterable
from itertools import permutations

from guessbot.engine.programs.phrases import meanings
from guessbot.engine.programs.printed import Number, numbers, shape
from guessbot.engine.programs.runs import Run, Screen
from guessbot.engine.programs.tasks import Words
from guessbot.engine.span import Hint

_PAIRS = {"h": "l", "higher": "lower", "high": "low", "+": "-", ">": "<", "up": "down", "1": "2"}
_OPPOSITES = _PAIRS | {low: high for high, low in _PAIRS.items()}  # For an answer in an `else`.
_CORRECT = re.compile(r"(?i)c|correct\w*|right|equals?|==?|same|found|richtig|juste")
_YES = re.compile(r"(?i)y|yes|ok|s[ií]|ja|oui")
_WAY_OUT = re.compile(r"(?i)n|no|non|nein|q|quit|exit|stop|help|restart")


def steering(first: Run, literals: tuple[str, ...]) -> tuple[str, str] | None:
    """An answer that sends its next guess up and one that sends it down, if it has both."""
    own = [word for word in literals if not _CORRECT.fullmatch(word)]
    opposites = [_OPPOSITES[word.lower()] for word in own if word.lower() in _OPPOSITES]
    after = tried(first, [*opposites, _stranger(first), *own])
    # One that asks "Is it 50?" and then "Higher or lower?" takes two replies for an answer.
    ways = {
        run.screen.printed: word for word, run in reversed(tried(first, ["no", *after]).items())
    }
    asking = [word for word in ways.values() if _asks_anew(first, first.reply(word))][-2:]
    twice = tried(first, [f"{word}\n{then}" for word in asking for then in after])
    twice = {word: run for word, run in twice.items() if asks_alike(first, run)}
    return _both_ways(first, after, literals) or _both_ways(first, twice, literals)


def _both_ways(
    first: Run, after: dict[str, Run], literals: tuple[str, ...]
) -> tuple[str, str] | None:
    opening, later = numbers(first.screen.printed)[-8:], dict[tuple[Number, ...], str]()
    heard = [word for word in after if word in literals and _is_heeded(first, word)]
    # One that guesses at random moves on any word, so those that it heeds come first.
    for word in sorted(after, key=lambda word: (not _is_heeded(first, word), word not in heard)):
        run = after[word]
        said = numbers(run.screen.printed)[-8:]
        # The end of a game may show a number too, but gives the same answer no new one.
        if asks_alike(first, run) or _moves_again(run, word):
            later.setdefault(tuple(reversed(said)), word)
    for (up, higher), (down, lower) in permutations(later.items(), 2):
        # If it words its first question another way, the guess may be anywhere in that.
        alike = asks_alike(first, after[higher])
        for nth, (above, below) in enumerate(zip(up, down, strict=False), 1):
            if any(below < guess < above for guess in (opening[-nth:][:1] if alike else opening)):
                return higher, lower
    return None


def _is_heeded(first: Run, word: str) -> bool:
    *before, last = word.split("\n")
    asking = first.reply(*before)
    return _effect(asking, last) != _effect(asking, _stranger(asking))


def _moves_again(run: Run, word: str) -> bool:
    again = run.reply(word).screen
    return again.waiting and numbers(again.printed) not in ([], numbers(run.screen.printed))


def find_words(first: Run, literals: tuple[str, ...]) -> Words:
    """What it says that they mean comes before what it does with them."""
    moving = steering(first, literals)
    opposites = [_OPPOSITES[word.lower()] for word in literals if word.lower() in _OPPOSITES]
    read = meanings(moving or [*literals, *opposites], first.printed)
    said = {phrase.hint: word for word, phrase in reversed(read.items())}
    higher, lower = said.get(Hint.HIGHER, "h"), said.get(Hint.LOWER, "l")
    if not (len(said) == 2 and (read[higher].sure or read[lower].sure)):
        higher, lower = moving or _as_it_leans(first, higher, lower)
    return Words(higher, lower, _correct(first, literals, higher, lower))


def _as_it_leans(first: Run, higher: str, lower: str) -> tuple[str, str]:
    """It heeds one of them at most, and they may mean either."""
    up, down = (numbers(first.reply(word).screen.printed) for word in (higher, lower))
    return (lower, higher) if len(up) == len(down) and up < down else (higher, lower)


def _correct(first: Run, literals: tuple[str, ...], higher: str, lower: str) -> str:
    taken = [_effect(first, word) for word in (higher, lower)]
    own = [w for w in literals if w not in (higher, lower) and not _WAY_OUT.fullmatch(w)]
    after = {word: run for word, run in tried(first, own).items() if not run.choked}

    def likelihood(word: str) -> tuple[bool, ...]:
        is_its_own = _is_heeded(first, word) and _effect(first, word) not in taken
        plain = bool(_CORRECT.fullmatch(word))
        ends = not after[word].screen.waiting
        return is_its_own, plain, bool(_YES.fullmatch(word)), ends

    best = max(after, key=likelihood, default=None)
    if best is not None and any(likelihood(best)[:2]):
        return best
    return "9" if first.reply("c").choked else "c" if len(higher) == 1 else "correct"


def has_other_ways(first: Run, words: Words, literals: tuple[str, ...]) -> bool:
    """Whether one of its literals leads on in a way that none of these words does."""
    known = [_effect(first, word) for word in (*words, _stranger(first))]
    waiting = (word for word, run in tried(first, literals).items() if run.screen.waiting)
    return any(_effect(first, word) not in known for word in waiting)


def tried(first: Run, words: Iterable[str]) -> dict[str, Run]:
    after = {}
    for word in words:
        after[word] = first.reply(word)
        if after[word].screen.overran:  # Each of the others might take as long again.
            break
    return after


def asks_alike(first: Run, later: Run) -> bool:
    return later.screen.waiting and _question(later.screen) == _question(first.screen)


def _question(screen: Screen) -> str:
    """From its last line with a number on, as two questions may share a prompt."""
    lines = screen.printed.rstrip().split("\n")
    start = max((nth for nth, line in enumerate(lines) if numbers(line)), default=-1)
    return shape("\n".join(lines[start:]))


def _asks_anew(first: Run, later: Run) -> bool:
    return later.screen.waiting and not asks_alike(first, later)


def _stranger(first: Run) -> str:
    return "9" if first.reply("other").choked else "other"


def _effect(first: Run, word: str) -> object:
    """What it shows and the numbers that it keeps, less any echo of the word."""
    screen, stranger = first.reply(word).screen, _stranger(first)
    echoes = {name for name, value in first.reply(stranger).screen.variables if value == stranger}
    kept = [each for each in screen.variables if each[1][0] not in "'\"" and each[0] not in echoes]
    echo = re.compile(rf"(?i)(?<!\w)(other|{re.escape(word)})(?!\w)")
    usual = first.reply(stranger).screen.printed
    is_usual = echo.sub("", screen.printed) == echo.sub("", usual)
    return screen.trouble or (is_usual or screen.printed, screen.waiting, kept)
