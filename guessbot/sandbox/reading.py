"""What Python itself can tell of a program without running it."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from symtable import symtable

from guessbot.engine.programs.runs import Error

FILE = "<program>"
MOST_LITERALS, LONGEST_LITERAL = 16, 30

# A warning about a program would put a piece of it in the log.
warnings.filterwarnings("ignore", module=FILE)


def parsed(source: str) -> ast.Module | Error | None:
    """Its tree, or its syntax error, or None if it is nested too deeply to tell."""
    try:
        tree = ast.parse(readable := _older_f_strings(source), FILE)
        # This finds a late `global`. Compiling would too, but its cost has no bound.
        if global_names(tree):
            symtable(readable, FILE, "exec")
    except SyntaxError as error:
        return Error(error.lineno, f"{type(error).__name__}: {error.msg}")
    except (RecursionError, MemoryError):
        return None
    return tree


def _older_f_strings(source: str) -> str:
    """Python 3.11 refuses quotes inside an f-string's braces, and later ones allow them."""

    def blanked(line: re.Match[str]) -> str:
        quoted = r"\{(?=[^{}]*[\"'\\])[^{}]*\}"
        return re.sub(quoted, lambda part: "{0".ljust(len(part[0].encode()) - 1) + "}", line[0])

    return re.sub(r"\b[fF][\"'].*", blanked, source)


def literals(tree: ast.Module) -> tuple[str, ...]:
    """The texts and digits that a reply might be compared with. The likeliest come first."""
    tests = (n for n in ast.walk(tree) if isinstance(n, ast.Compare | ast.MatchValue))
    compared = [value for test in tests for value in _constants(test)]
    texts = [value for value in (*compared, *_constants(tree)) if isinstance(value, str)]
    texts = [
        t for t in texts if 0 < len(t) <= LONGEST_LITERAL and t.isprintable() and t != "__main__"
    ]
    digits = [str(value) for value in compared if type(value) is int and value < 10]
    ahead = [text for text in texts if text in compared]
    return tuple(dict.fromkeys([*ahead, *digits, *texts]))[:MOST_LITERALS]


def _constants(root: ast.AST) -> Iterator[object]:
    """In the order of the text, less those that are only shown."""
    waiting = [root]
    while waiting:
        match node := waiting.pop():
            case ast.Constant(value):
                yield value
            case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
                yield -value
            case ast.JoinedStr() | ast.Call(ast.Name("print" | "input")) | ast.Expr(ast.Constant()):
                pass
            case _:
                waiting += reversed(list(ast.iter_child_nodes(node)))


def misused_is(tree: ast.Module) -> Error | None:
    """The sandbox would take it for `==`, and so pass a program that fails in Python."""
    for node in ast.walk(tree):
        match node:
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(str())]):
                return Error(node.lineno, 'SyntaxWarning: "is" with a literal')
            case _:
                pass
    return None


def asking_calls(tree: ast.Module) -> list[ast.Name]:
    """Where it calls `input`, or a function of its own that does."""

    def called(root: ast.AST) -> list[ast.Name]:
        calls = (node.func for node in ast.walk(root) if isinstance(node, ast.Call))
        return [name for name in calls if isinstance(name, ast.Name)]

    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    asking = {f.name for f in functions if any(name.id == "input" for name in called(f))}
    # Python 3.11 doesn't know where in its line a piece of an f-string is.
    texts = (node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr))
    in_texts = {name for text in texts for name in called(text)}
    return [name for name in called(tree) if name.id in {"input", *asking} and name not in in_texts]


def global_names(tree: ast.Module) -> list[str]:
    named = (node.names for node in ast.walk(tree) if isinstance(node, ast.Global))
    return list(dict.fromkeys(name for names in named for name in names))


def speaks(tree: ast.Module) -> bool:
    return any(isinstance(n, ast.Name) and n.id in ("print", "input") for n in ast.walk(tree))


def fingerprint(source: str) -> str | None:
    """The same for programs that differ only in comments and spacing."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.dump(ast.parse(source, FILE))
    return None
