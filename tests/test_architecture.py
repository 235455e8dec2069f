import ast
import sys
from pathlib import Path

import pytest

import guessbot

PACKAGE = Path(guessbot.__file__).parent
MAY_IMPORT = {
    "engine": set(),
    "chance": {"engine"},
    "wording": {"engine", "babel"},
    "terminal": {"engine", "chance", "wording"},
    "storage": {"engine", "sqlalchemy", "alembic"},
    "service": {"engine", "chance", "storage", "sqlalchemy"},
    "chat": {"engine", "chance", "wording", "storage", "service", "config"}
    | {"discord", "aiohttp", "yarl", "PIL", "sqlalchemy"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    files = [*PACKAGE.glob(f"{layer}/**/*.py"), *PACKAGE.glob(f"{layer}.py")]
    used = {
        name.removeprefix("guessbot.").split(".")[0] for path in files for name in imports(path)
    }
    assert files and used - sys.stdlib_module_names - {layer} <= MAY_IMPORT[layer]
