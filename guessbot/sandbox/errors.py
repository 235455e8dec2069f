"""Telling a program's own errors from the sandbox's gaps, which are never the student's bug."""

import builtins
import keyword
import math
import random
import re
import sys
import time

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.runs import CannotJudge, Error, Screen

LONGEST_MESSAGE = 200
_ENDINGS = {
    "SystemExit": None,
    "TimeoutError": Symptom.ENDLESS_LOOP,
    "MemoryError": Symptom.TOO_MUCH_MEMORY,
}
# Python has read the program by now, so any other syntax error is the sandbox's.
_GAP = re.compile(
    r"SyntaxError|NotImplementedError|ImportError|ModuleNotFoundError"
    r"|.*(\b[Mm]onty\b|not yet|'__\w+__'|'list' object is not an iterator)"
)


class NoSandbox(Exception):
    """No worker can start on this machine."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(f"Programs cannot run, as the sandbox does not start here: {cause}")


def quoted(source: str, error: Error) -> Error:
    """With its line, and the one before. Each is cut to a length that can be stored."""
    line, lines = error.line, source.split("\n")
    if not line or line > len(lines):
        return Error(None, error.message[:LONGEST_MESSAGE])
    code = (each[:LONGEST_MESSAGE] for each in lines[max(0, line - 2) : line])
    return Error(line, error.message[:LONGEST_MESSAGE], tuple(code))


def unreadable(source: str, error: Error) -> Screen:
    error = quoted(source, error)
    words = re.findall(r"^\s*(\w+)", "".join(error.code[-1:]))
    capital = any(word.istitle() and keyword.iskeyword(word.lower()) for word in words)
    return Screen("", trouble=Symptom.CAPITAL if capital else Symptom.SYNTAX_ERROR, error=error)


def failed(source: str, error: Error) -> Screen:
    """The last screen of a run that raised this, less what it printed."""
    # Parsing alone doesn't notice a `break` or `return` that is out of place.
    if re.match("SyntaxError.*(outside|not properly in loop)", error.message):
        return unreadable(source, error)
    # The sandbox puts an unknown name before a `+=` on the line before its own.
    if name := re.match(r"(?:Name|UnboundLocal)Error: .*?'(\w+)'", error.message):
        later = enumerate(source.split("\n")[(error.line or 1) - 1 :], error.line or 1)
        error = error._replace(
            line=next((n for n, code in later if re.search(rf"\b{name[1]}\b", code)), None)
        )
    error = quoted(source, error)
    kind, code = error.message.partition(":")[0], "".join(error.code[-1:]).strip()
    # The sandbox makes a list of whatever it reverses, and heeds no class's own operators.
    is_gap = (kind == "MemoryError" and "reversed(" in code) or (
        kind == "TypeError" and re.search(r"\bdef __(?!init__)", source)
    )
    if kind in _ENDINGS and not is_gap:
        return Screen("", trouble=_ENDINGS[kind])
    # What passes through a `try` is reported at its `except`, and a wrong line is worse than none.
    if re.match(r"(except|finally)\b", code):
        error = Error(None, error.message)
    if is_gap or _GAP.match(error.message) or _python_has_it(source, error.message):
        method = re.match(r"AttributeError: 'str' .* '(\w+)'", error.message)
        bare = method and re.search(rf"\.{method[1]}\b(?! *\()", code)
        plain = re.sub(".*[Mm]onty.* support", "No support for", error.message)
        error = error._replace(message=plain)
        raise CannotJudge(Symptom.NO_BRACKETS if bare else Symptom.UNSUPPORTED, error=error)
    return Screen("", trouble=_cause(source, error.message), error=error)


def _cause(source: str, message: str) -> Symptom:
    name = "".join(re.findall(r"^NameError: name '(\w+)'", message))
    if name in ("randint", "randrange", "sleep") or (
        name in sys.stdlib_module_names and f"{name}.".lower() in source
    ):
        return Symptom.NO_IMPORT
    # A phone makes a capital of the first letter of each line, so one name gets two spellings.
    other = name[:1].swapcase() + name[1:]
    is_pythons = hasattr(builtins, other) or keyword.iskeyword(other)
    is_meant = is_pythons or re.search(rf"(?m)(^ *|import ){other} *(=|$)", source)
    return Symptom.CAPITAL if name and is_meant else Symptom.CRASH


def _python_has_it(source: str, message: str) -> bool:
    if name := re.match(r"NameError: name '(\w+)'", message):
        return hasattr(builtins, name[1])
    if not (missing := re.match(r"AttributeError: .*?'([\w.]+)'.* no attribute '(\w+)'", message)):
        return False
    owner, attribute = missing.groups()
    for module in (math, random, time):
        if f"{module.__name__}.{attribute}" in source:
            return hasattr(module, attribute)
    if isinstance(kind := getattr(builtins, owner, None), type):
        return hasattr(kind, attribute)
    return owner != "NoneType" and not re.search(rf"\bclass +{re.escape(owner)}\b", source)
