"""Reading "too high" and its like, in the bot's languages."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from guessbot.engine.span import Hint

_SIZE = re.compile(
    r"""\b(?:
      (?P<smaller>lower|smaller|lesser|below|(?:less|down)(?!\ (?!than)\w)|menor
        |más\ (?:baj|pequeñ)[oa]|niedriger|tiefer|kleiner|plus\ (?:petit|bas)|moins(?!\ \w))
    | (?P<bigger>higher|bigger|larger|greater|above|(?:more|up)(?!\ (?!than)\w)|mayor
        |más\ (?:alt[oa]|grande)|höher|grö(?:ß|ss)er|plus\ (?:grand|haut)|plus(?!\ \w))
    | (?P<small>low|small|baj[oa]|pequeñ[oa]|niedrig|tief|klein|bas|petit)
    | (?P<big>high|big|large|alt[oa]|grande?|hoch|gro(?:ß|ss)|haut|élevé)
    )\b(?!\ (?:on|scores?)\b)""",
    re.VERBOSE,
)
# What comes just before a size tells what it is said of.
_SUBJECT = re.compile(
    r"""(?:\b(?:
      (?P<guess>too?|demasiado|muy|zu|trop|(?:your|my|the)\ guess|your\ (?:answer|input)
        |(?:you|i)\ guessed|you're|you\ are|guess(?=\ (?:\d+\ )?(?:is|was)))
    | (?P<my>my\ (?:secret\ )?number|mine|mi\ número|meine\ zahl|mon\ nombre)
    | (?P<your>your\ (?:secret\ )?number|yours|tu\ número|deine\ zahl|ton\ nombre)
    | (?P<secret>secret|answer|go|try|guess|aim|think(?:ing)?|pick|choose|enter|be
        |secreto|ingres[ae]|intenta|prueba|gesuchte\ zahl|mystère|essaie)
    | (?P<likely_guess>that|is\ \d+|\d+\ is)
    ) | ^)
    (?:\W*\b(?:is|was|s|it|an?|the|number|bit|little|lot|much|way|even|still|slightly|something
        |of|if|type|say|nope|wrong|es|un|n[úu]mero|ist|est|\w(?=\W)|\d+)\b){0,5}+\W*$""",
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r"[\n.!?;/|]|,(?! *(?:type|enter|press|say|write)\b)|\b(?:or|and)\b")
_DENIAL = re.compile(r"\b(?:not|no es|nicht|pas)\b|n't")
_OTHER_THAN_THE_GUESS = re.compile(r" than (?!\d|that|(?:your|my) guess)")


class Phrase(NamedTuple):
    hint: Hint
    of_guess: bool  # "Too high" is said of the guess, and "go higher" of the secret.
    sure: bool  # A bare "higher" could be said of either, and has only its usual meaning.


def _clauses(text: str) -> list[str]:
    plain = re.sub(r"[(\[](\w)[)\]](?=\w)", r"\1", text.lower().replace("’", "'"))  # "(h)igher"
    return [" ".join(clause.split()) for clause in _CLAUSE_END.split(plain)]


def _phrases(clause: str, holder: str) -> Iterator[Phrase]:
    """`holder` is the program's word for whoever has the secret: "my" or "your"."""
    for size in () if _DENIAL.search(clause) else _SIZE.finditer(clause):
        if subject := _SUBJECT.search(clause[: size.start()][-60:]):
            said_of, compares = subject.lastgroup, size.lastgroup in ("smaller", "bigger")
            if said_of is None and _OTHER_THAN_THE_GUESS.match(clause, size.end()):
                continue
            of_guess = said_of not in (None, holder, "secret") or not compares
            is_big = size.lastgroup in ("big", "bigger")
            sure = said_of == "guess" or (compares and said_of in (holder, "secret"))
            yield Phrase(Hint.LOWER if is_big == of_guess else Hint.HIGHER, of_guess, sure)


def hints_in(printed: str) -> list[Phrase]:
    """In what a game said to a guess. "Higher or lower?" is none."""
    said = [line for line in printed.lower().splitlines() if not _names_both(line)]
    read = [each for clause in _clauses("\n".join(said)) for each in _phrases(clause, "my")]
    return [each for each in read if each.sure] or read


def _names_both(line: str) -> bool:
    return len(_SIZE.findall(line)) > 1 and bool(re.search(r"\b(or|o|oder|ou)\b|/", line))


def meanings(words: Iterable[str], printed: str) -> dict[str, Phrase]:
    """What a guesser's words mean: by what it prints beside them, or else by themselves."""
    clauses = {clause: list(_phrases(clause, "your")) for clause in _clauses(printed)}
    beside, alone, explained = {}, {}, 0
    for word in words:
        named = re.compile(rf"(?<!\w)(?<!\w'){re.escape(word.lower())}(?!\w)")
        near = [clause for clause in clauses if named.search(clause)]
        read = [each for clause in near for each in clauses[clause]]
        read = [each for each in read if each.sure] or read
        if len({each.hint for each in read}) == 1:
            beside[word] = read[0]
        spelt = {"h": "higher", "l": "lower"}.get(word.lower(), word.lower())
        if itself := next(_phrases(spelt, "your"), None):
            alone[word] = itself
        # In a language that we can't read, h may well stand for "too high".
        explained += spelt != word.lower() and (
            any(re.search(r"[^\W\d]{2}", clause) for clause in near)
            or bool(re.search(rf"(?i)\b{word}\w", printed))
        )
    found = beside if len({each.hint for each in beside.values()}) > 1 else alone
    said = [each for read in clauses.values() for each in read]
    all_read = len(said) == sum(len(_SIZE.findall(clause)) for clause in clauses)
    plain = all_read and not any(each.of_guess for each in said) and (said or explained < 2)
    return {
        word: each._replace(sure=True) if plain and not each.of_guess else each
        for word, each in found.items()
    }
