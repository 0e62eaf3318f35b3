"""The shape of the source: imports point one way, and a class name has one meaning."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "e1tui"
# A package may import those before it.
LAYERS = [
    "messages",
    "errors",
    "limits",
    "text",
    "kb",
    "index",
    "store",
    "triage",
    "patch",
    "drafts",
    "brief",
    "check",
    "widgets",
    "app",
    "cli",
]


def name_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


# `rglob` does not follow the link to widgets/.
PATHS = {*PACKAGE.rglob("*.py"), *(PACKAGE / "widgets").glob("*.py")}
TREES = {name_of(path): ast.parse(path.read_text()) for path in sorted(PATHS)}


def imported(tree):
    """The program's modules that a module imports anywhere, in a function or for types too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in TREES)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            for alias in node.names:
                names = (f"{node.module}.{alias.name}", node.module)
                yield from [name for name in names if name in TREES][:1]


IMPORTS = {name: set(imported(tree)) for name, tree in TREES.items()}


def layer(module):
    """`e1tui` itself is below every layer, and `__main__` is above."""
    package = module.partition(".")[2].partition(".")[0]
    if package == "__main__":
        return len(LAYERS)
    return LAYERS.index(package) if package else -1


def test_imports_point_one_way():
    assert {layer(module) for module in IMPORTS} >= set(range(len(LAYERS)))
    upward = [
        f"{module} imports {other}"
        for module, others in IMPORTS.items()
        for other in others
        if layer(other) > layer(module)
    ]
    assert upward == []


def test_no_modules_import_each_other():
    # A circle raises an error that names its modules.
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(TREES)


def test_no_class_name_is_defined_twice():
    homes = defaultdict(list)
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
