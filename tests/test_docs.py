import re
import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def signatures(command, prefix="/"):
    options = command.get("options", [])
    if options and options[0]["type"] == 1:
        for subcommand in options:
            yield from signatures(subcommand, f"/{command['name']} ")
    else:
        names = (o["name"] if o.get("required") else f"[{o['name']}]" for o in options)
        yield " ".join([prefix + command["name"], *names])


async def test_the_command_reference_lists_exactly_the_registered_commands(sqlite_world):
    (registration,) = sqlite_world.requests("PUT", "/commands")
    registered = {each for command in registration.json for each in signatures(command)}
    reference = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^\| `(/.*?)` \|", reference)) == registered


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_requirements_txt_pins_all_that_the_bot_needs():
    lines = (ROOT / "requirements.txt").read_text().splitlines()[1:]
    pins = {
        canonicalize_name(pin.name): next(iter(pin.specifier)).version
        for pin in map(Requirement, lines)
    }
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    while needed:
        need = Requirement(needed.pop())
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            assert pins[canonicalize_name(need.name)] in need.specifier
            needed += requires(need.name) or []


@pytest.mark.parametrize(
    ("machine", "has_wheel"),
    [("ARM64", False), ("armv6l", False), ("arm64", True), ("AMD64", True)],
)
def test_the_sandbox_is_asked_for_only_where_it_has_a_wheel(machine, has_wheel):
    pinned = (ROOT / "requirements.txt").read_text().splitlines()[1:]
    ranged = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    sandbox = [Requirement(line) for line in pinned + ranged if "monty" in line]
    assert {each.marker.evaluate({"platform_machine": machine}) for each in sandbox} == {has_wheel}
