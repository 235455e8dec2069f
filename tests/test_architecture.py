import ast
import sys
from graphlib import TopologicalSorter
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
    | {"discord", "aiohttp", "yarl", "PIL", "xlsxwriter", "sqlalchemy"},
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


def chat_imports():
    """Each module of chat, and the others that it imports, even if only for their types."""
    files = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.glob("chat/**/*.py")
    }
    return {
        module: {
            each
            for name in imports(path)
            for each in (name, name.rpartition(".")[0])
            if each in files
        }
        for module, path in files.items()
    }


def test_no_modules_of_chat_import_each_other():
    assert len(list(TopologicalSorter(chat_imports()).static_order())) > 30


def test_nothing_in_chat_knows_the_client_and_the_core_knows_no_feature():
    for module, used in chat_imports().items():
        assert "guessbot.chat.client" not in used, module
        if ".core." in module:
            assert all(".core." in other for other in used), module
