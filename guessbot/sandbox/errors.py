"""Telling a program's own errors from the sandbox's gaps, which are never the student's bug."""

import ast
import builtins
import math
import random
import re
import time
import warnings

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.runs import CannotJudge, Error, Screen

LONGEST_MESSAGE = 200
_FILE = "<program>"
_ENDINGS = {
    "SystemExit": None,
    "TimeoutError": Symptom.ENDLESS_LOOP,
    "MemoryError": Symptom.TOO_MUCH_MEMORY,
}
_GAP = re.compile(r"NotImplementedError|ImportError|ModuleNotFoundError|.*\b[Mm]onty\b|.*not yet")

# A warning about a program would put a piece of it in the log.
warnings.filterwarnings("ignore", module=_FILE)


class NoSandbox(Exception):
    """No worker can start on this machine."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(f"Programs cannot run, as the sandbox does not start here: {cause}")


def failed(source: str, error: Error) -> Screen:
    """The last screen of a run that raised this, less what it printed."""
    kind = error.message.partition(":")[0]
    error = error._replace(message=error.message[:LONGEST_MESSAGE].replace("\0", ""))
    if kind in _ENDINGS:
        return Screen("", trouble=_ENDINGS[kind])
    if kind == "SyntaxError":
        return Screen("", trouble=Symptom.SYNTAX_ERROR, error=_syntax_error(source, error))
    code = line_of(source, error.line)
    # What passes through a `try` is reported at its `except`, and a wrong line is worse than none.
    if re.match(r"(except|finally)\b", code):
        error = error._replace(line=None)
    if _GAP.match(error.message) or _python_has_it(source, error.message):
        method = re.match(r"AttributeError: 'str' .* '(\w+)'", error.message)
        bare = method and re.search(rf"\.{method[1]}\b(?! *\()", code)
        raise CannotJudge(Symptom.NO_BRACKETS if bare else Symptom.UNSUPPORTED, error=error)
    return Screen("", trouble=Symptom.CRASH, error=error, misspelt=_misspelt(source, error.message))


def line_of(source: str, line: int | None) -> str:
    return "".join(source.split("\n")[line - 1 : line]).strip() if line else ""


def _syntax_error(source: str, sandboxes: Error) -> Error:
    """In Python's words, which are plainer than the sandbox's."""
    try:
        ast.parse(source, _FILE)
    except SyntaxError as error:
        return Error(error.lineno, f"{type(error).__name__}: {error.msg}"[:LONGEST_MESSAGE])
    except (RecursionError, MemoryError):
        pass  # Nested too deeply for either.
    # Parsing alone doesn't notice a `break` or `return` that is out of place.
    if re.search("outside|not properly in loop", sandboxes.message):
        return sandboxes
    raise CannotJudge(Symptom.UNSUPPORTED, error=sandboxes)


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


def _misspelt(source: str, message: str) -> bool:
    """Whether the missing name is never given a value, whichever way the program goes."""
    if not (name := re.match(r"NameError: name '(\w+)'", message)):
        return False
    # A name is bound by storing to it, or as the name of a function, a class, an argument or so.
    return not any(
        isinstance(node.ctx, ast.Store) and node.id == name[1]
        if isinstance(node, ast.Name)
        else name[1] in (getattr(node, part, None) for part in ("name", "asname", "arg"))
        for node in ast.walk(ast.parse(source, _FILE))
    )
