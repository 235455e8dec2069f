"""What a program printed, its variables and its code, as rows for a code block on a phone."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap

from guessbot.engine.programs.findings import GAP, Step
from guessbot.engine.programs.runs import Error
from guessbot.wording.layout import lines

PHONE_WIDTH, PHONE_LINES = 36, 14
_ROWS_OF_A_SCREEN, _MOST_COLUMNS = 6, 4
_REPLY = "input"  # Python's own word, so it is the same in every language.


def screen(steps: Sequence[Step], most_rows: int) -> str:
    """As a terminal would show it, with each reply after a `»`."""
    return lines(*_last([row for step in steps for row in _said(step)], most_rows))


def game(steps: Sequence[Step]) -> str:
    """The same, but with long instructions cut short, or they would crowd out the guesses."""
    shown: list[str] = []
    for step in steps:
        rows = _said(step._replace(printed="\n".join(map(_clipped, step.printed.split("\n")))))
        shown += rows if len(rows) <= _ROWS_OF_A_SCREEN else [*rows[:2], "…", *rows[-3:]]
    wrong = next((nth for nth, row in enumerate(shown) if row.endswith(" ←")), len(shown))
    if wrong < len(shown) - PHONE_LINES + 2:
        return lines(*_last(shown[: wrong + 1], PHONE_LINES - 4), *_last(shown, 4))
    return lines(*_last(shown, PHONE_LINES))


def _said(step: Step) -> list[str]:
    *said, last = step.printed.split("\n")
    said.append(last if step.reply is None else f"{last.rstrip()} » {step.reply}".lstrip())
    rows = [row for line in said for row in _rows(line)]
    return [*rows[:-1], f"{rows[-1]} ←"] if step.went_wrong and rows else rows


def _clipped(line: str) -> str:
    if len(line) <= 2 * PHONE_WIDTH or any(map(str.isdigit, line)):
        return line
    return line[: PHONE_WIDTH - 8] + "…"


def variables(steps: Sequence[Step]) -> str:
    """A row for each question: the variables that matter most, and the reply that was given."""
    asked = [step for step in steps if step.variables or step == GAP]
    cells = [{name: _safe(value) for name, value in step.variables} for step in asked]
    names = list(dict.fromkeys(name for row in cells for name in row))
    widths = {name: max(len(name), *(len(row.get(name, "")) for row in cells)) for name in names}
    replies = [_safe(step.reply or "")[:8] for step in asked]
    room, chosen = PHONE_WIDTH - max(map(len, [_REPLY, *replies])) - 2, list[str]()
    for name in sorted(names, key=lambda name: _dullness(name, steps)):
        if widths[name] + 2 <= room and len(chosen) < _MOST_COLUMNS and not _echoes(name, steps):
            room -= widths[name] + 2
            chosen.append(name)

    def row(values: dict[str, str], last: str) -> str:
        shown = (values.get(name, "").rjust(widths[name]) for name in names if name in chosen)
        return "  ".join([*shown, last]).rstrip()

    body = [
        "…" if step == GAP else row(values, reply) + " ←" * step.went_wrong
        for step, values, reply in zip(asked, cells, replies, strict=True)
    ]
    return lines(row({name: _safe(name) for name in names}, _REPLY), *body) if chosen else ""


def _dullness(name: str, steps: Sequence[Step]) -> tuple[bool, ...]:
    """Numbers come before texts, and those that change before those that don't."""
    values = [value for step in steps for each, value in step.variables if each == name]
    return values[-1][0] in "'\"", len(set(values)) == 1, name.isupper()


def _echoes(name: str, steps: Sequence[Step]) -> bool:
    """Whether it only ever holds the last reply, which the row above shows."""
    held = [
        dict(step.variables)[name].strip("'").lower() == before.reply.lower()
        for before, step in pairwise(steps)
        if before.reply is not None and name in dict(step.variables)
    ]
    return bool(held) and all(held) and not _is_steady(name, steps)


def _is_steady(name: str, steps: Sequence[Step]) -> bool:
    """As a secret is, which a reply may well equal."""
    return len({dict(step.variables).get(name) for step in steps if step.variables}) == 1


def listing(code: Sequence[str], first: int = 1) -> str:
    """With the numbers of its lines."""
    width = len(str(first + len(code) - 1))
    numbered = (f"{nth:>{width}}| {line}" for nth, line in enumerate(code, first))
    return lines(*(row for line in numbered for row in _rows(line, " " * (width + 4))))


def error(found: Error) -> str:
    code = found.code or ("…",)
    return lines(
        listing(code, found.line - len(code) + 1) if found.line else None, *_rows(found.message)
    )


def _rows(line: str, indent: str = "") -> list[str]:
    return wrap(_safe(line), PHONE_WIDTH, subsequent_indent=indent)


def _safe(text: str) -> str:
    """With no backtick that could end the code block, and no mention even in a notification."""
    plain = text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
    return plain.replace("`", "'").replace("@", "＠")


def _last(rows: list[str], most: int) -> list[str]:
    return rows if len(rows) <= most else ["…", *rows[1 - most :]]
