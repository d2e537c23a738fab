"""What the import contracts in pyproject.toml cannot say."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

from rules.rulebook.contents import BOOKS

ROOT = Path(__file__).parents[2]
APPS = ("weghero_site", "rules", "characters", "encounters")


def test_no_modules_import_each_other_in_a_circle():
    """This counts imports inside functions and under TYPE_CHECKING."""
    graph = grimp.build_graph(*APPS, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as circle:
        pytest.fail(" imports ".join(reversed(circle.args[1])))


@pytest.mark.parametrize("app", APPS)
def test_no_two_classes_in_one_part_of_an_app_share_a_name(app):
    files = defaultdict(list)
    for file in (ROOT / app).rglob("*.py"):
        path = file.relative_to(ROOT)
        if "migrations" in path.parts:
            continue
        part = next((game for game in BOOKS if game in path.parts), "shared")
        for node in ast.parse(file.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                files[part, node.name].append(path.as_posix())
    assert files
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
