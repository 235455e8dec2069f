"""What beginners use and the sandbox lacks, or would leave to chance.

Its own modules can't be changed, so a program's uses of them are renamed, each on its own line.
"""

import ast
import re

from guessbot.sandbox import reading

MOST_VARIABLES = 12
TYPED = "\x1e"  # Printed wherever a reply was typed, to tell one screen from the next.

# These run in the sandbox, before the program. There, `_gb_typed` holds the replies that are known
# already, and `_gb_wait` and `_gb_drew` are calls to the host. The program may take any ordinary
# name for itself, even `type` or `print`, so these use none.
_ALWAYS = f"""\
_gb_print, _gb_type, _gb_len, _gb_repr, _gb_locals = print, type, len, repr, locals
_gb_int, _gb_str, _gb_float, _gb_seen = int, str, float, {{}}
def _gb_see(names, function):
    _gb_seen.update(names)
    return function
def _gb_variables():
    for name, value in _gb_globals.items():
        try:
            _gb_seen[name] = value()
        except NameError:
            pass
    short = []
    for name, value in _gb_seen.items():
        kind = _gb_type(value)
        if kind is _gb_str and _gb_len(value) < 12 or (
            (kind is _gb_int or kind is _gb_float) and -1e12 < value < 1e12
        ):
            if name[0] != "_" and _gb_len(short) < {MOST_VARIABLES}:
                short.append((name[:12], _gb_repr(value)[:13]))
    return short
def _gb_input(*prompt):
    if _gb_len(prompt) > 1:
        raise TypeError(f"input expected at most 1 argument, got {{_gb_len(prompt)}}")
    _gb_print(*prompt, end="")
    reply = _gb_typed.pop() if _gb_typed else _gb_wait(_gb_variables())
    _gb_print(end={TYPED!r})
    return reply
def _gb_exit(code=None):
    _gb_print(end=code if _gb_type(code) is _gb_str else "")
    raise SystemExit
input, exit, quit = _gb_input, _gb_exit, _gb_exit
EOFError = IOError = OSError
"""
_IF_USED = """\
import random as _gb_random
_gb_list, _gb_range, _gb_seconds = list, range, [_gb_seed % 10**9]
def _gb_clock():
    _gb_seconds[0] += 0.1
    return _gb_seconds[0]
def _gb_nothing(*arguments):
    return 0
def _gb_write(text):
    _gb_print(end=text)
def _gb_readline():
    return _gb_input() + "\\n"
def _gb_draw(low, high, by_chance):
    return _gb_drew(low, high, _gb_len(_gb_typed)) if _gb_chosen else by_chance
def _gb_randint(a, b):
    return _gb_draw(a, b, _gb_random.randint(a, b))
def _gb_randrange(start, stop=None, step=1):
    if stop is None:
        start, stop = 0, start
    number = _gb_random.randrange(start, stop, step)
    return _gb_draw(start, stop - 1, number) if step == 1 else number
def _gb_choice(seq):
    item = _gb_random.choice(seq)
    if _gb_type(item) is _gb_int:
        run = _gb_range(seq[0], seq[0] + _gb_len(seq))
        if seq == run or _gb_list(seq) == _gb_list(run):
            return _gb_draw(seq[0], seq[-1], item)
    return seq[0] if _gb_chosen else item
"""
_STAND_INS = {
    "random": {"randint": "randint", "randrange": "randrange", "choice": "choice"},
    "secrets": {"randbelow": "randrange", "choice": "choice"},
    "sys": {"exit": "exit", "stdin.readline": "readline"}
    | {"stdout.write": "write", "stdout.flush": "nothing"},
    "os": {"system": "nothing", "_exit": "exit"},
    "time": {"time": "clock", "monotonic": "clock", "perf_counter": "clock"},
}
_IMPORT = re.compile(r"(?:^|(?<=[;:]))( *)(?:from +(\w+) +)?import +([\w*][\w*., ]*)", re.MULTILINE)


def prepared(source: str, tree: ast.Module) -> tuple[str, int]:
    """The text to run, and how many lines come before the program's first."""
    modules: dict[str, str] = {}

    def imported(statement: re.Match[str]) -> str:
        indent, origin, names = statement.groups()
        pairs = [(words[0], words[-1]) for name in names.split(",") if (words := name.split())]
        if origin is None:
            modules.update({alias: name for name, alias in pairs if name in _STAND_INS})
            return re.sub(r"\bsecrets\b( +as\b)?", _as_random, statement[0])
        if origin not in _STAND_INS:
            return statement[0]
        return indent + "; ".join(_from_import(origin, name, alias) for name, alias in pairs)

    def used(name: re.Match[str]) -> str:
        ours = _STAND_INS.get(modules.get(name[1], ""), {}).get(name[2])
        return f"_gb_{ours}" if ours else name[0]

    watched = _watched(source, tree)
    text = _IMPORT.sub(imported, re.sub(r"\bimport *\(([\w, ]+)\)", r"import \1", watched))
    text = re.sub(r"(?<![\w.])(\w+)\.((?:std(?:in|out)\.)?\w+)", used, text)
    # A function's `locals()` lacks the globals that it changes.
    getters = ", ".join(f"{name!r}: lambda: {name}" for name in reading.global_names(tree))
    before = f"{_ALWAYS}_gb_globals = {{{getters}}}\n{_IF_USED if text != watched else ''}"
    # Ending on a statement keeps the value of the program's last line from being sent to us.
    return f"{before}{text}\npass", before.count("\n")


def _watched(source: str, tree: ast.Module) -> str:
    """There are no frames to look into, so each call that leads to a question passes its own."""
    lines = source.encode().split(b"\n")
    for name in sorted(reading.asking_calls(tree), key=lambda name: -name.col_offset):
        line, start, end = lines[name.lineno - 1], name.col_offset, name.end_col_offset
        seeing = b"_gb_see(_gb_locals(), %b)" % line[start:end]
        lines[name.lineno - 1] = line[:start] + seeing + line[end:]
    return b"\n".join(lines).decode()


def _as_random(secrets: re.Match[str]) -> str:
    return "random as" if secrets[1] else "random as secrets"


def _from_import(module: str, name: str, alias: str) -> str:
    stand_ins = _STAND_INS[module]
    if name == "*":
        ours = (f"{each} = _gb_{ours}" for each, ours in stand_ins.items() if each.isalpha())
        return "; ".join([f"from {module} import *", *ours])
    if name in stand_ins:
        return f"{alias} = _gb_{stand_ins[name]}"
    return f"from {module} import {name} as {alias}"
