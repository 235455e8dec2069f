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
    "terminal": {"engine", "chance", "wording", "sandbox"},
    "sandbox": {"engine", "pydantic_monty"},
    "storage": {"engine", "sqlalchemy", "alembic"},
    "service": {"engine", "chance", "storage", "sqlalchemy"},
    "chat": {"engine", "chance", "wording", "storage", "service", "config", "sandbox"}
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


def modules(folder=""):
    """Each module, and the others that it imports, even if only for their types."""
    files = {
        ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
    }
    return {
        module: {
            each
            for name in (name.removeprefix("guessbot.") for name in imports(path))
            for each in (name, name.rpartition(".")[0])
            if each in files
        }
        for module, path in files.items()
        if module.startswith(folder)
    }


def test_no_modules_import_each_other():
    assert len(list(TopologicalSorter(modules()).static_order())) > 100


# What may know every feature. The rest of chat is shared, or is a feature.
GATHERERS = {"client", "features", "outcomes", "help", "boards", "typed"}
SHARED = {"connection": set(), "core": {"connection"}, "games": {"core"}}


def test_no_feature_imports_another_or_the_connection():
    for module, used in modules("chat.").items():
        part = module.split(".")[1]
        parts = {other.split(".")[1] for other in used if other.startswith("chat.")} - {part}
        assert "client" not in parts, module
        assert part in GATHERERS or parts <= SHARED.get(part, {"core", "games"}), module


def test_no_features_service_imports_anothers():
    features = {"classes", "contests", "daily", "solo"}
    for module, used in modules("service.").items():
        if (part := module.split(".")[1]) in features:
            parts = {other.split(".")[1] for other in used if other.startswith("service.")}
            assert parts & features <= {part}, module


def test_chat_knows_what_is_stored_but_makes_no_query():
    harmless = {"records", "posting", "database", "connecting"}
    for module, used in modules("chat.").items():
        # The connection keeps its own leases there, of which no service knows.
        own = {"shared_state"} if module.startswith("chat.connection.") else set()
        assert {o.split(".")[1] for o in used if o.startswith("storage.")} <= harmless | own, module
