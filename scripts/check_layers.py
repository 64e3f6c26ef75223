#!/usr/bin/env python3
"""Checks that each folder under src/ and shaders/ includes only what its layer may see."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A folder may use those of earlier rows, and those of its own row that do not use it in turn.
LAYERS = [
    ["core"],
    ["gl"],
    ["lattice"],
    ["io"],
    ["cpu"],
    ["gpu"],
    ["runtime"],
    ["solvers"],
    ["gauge"],
    ["fermion"],
    ["hmc", "measure"],
    ["analysis"],
    ["spin"],
    ["ensemble"],
    ["verify"],
    ["api"],
    ["cli"],
]
RANK = {folder: rank for rank, row in enumerate(LAYERS) for folder in row}

# What a folder never sees although it comes earlier, by how the included path begins.
OPENGL = ("OpenGL", ("gl/", "glm/"))
BACK_ENDS = ("a back end", ("gl/", "gpu/", "cpu/"))
NEVER_SEES = {
    "lattice": OPENGL,
    "io": OPENGL,
    "cpu": OPENGL,
    "gpu": ("files", ("io/", "core/atomic_file.h", "filesystem", "fstream")),
    "solvers": (
        "an action, or where a field lives",
        ("gl/", "glm/", "gpu/", "cpu/", "io/", "runtime/", "lattice/action.h"),
    ),
    **dict.fromkeys(["gauge", "fermion", "hmc", "measure"], BACK_ENDS),
    "cli": ("algorithms", ("Eigen/", "lattice/eigen_views.h", "omp.h")),
}

# Libraries that one folder wraps for all the others.
OWNERS = {
    **dict.fromkeys(["GLFW", "GL", "EGL"], "gl"),
    **dict.fromkeys(["spdlog", "mpi.h"], "core"),
    "CLI": "cli",
}

INSTALLED_HEADER = ROOT / "src/api/wilsoncg.h"
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def includes(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if match := INCLUDE.match(line):
            yield number, match[1]


def objection(folder: str, included: str, uses: set[tuple[str, str]]) -> str | None:
    """Why `folder` may not include that path, given which folders use which."""
    other = included.split("/")[0]
    if ".." in included:
        return "paths start at the layer's folder"
    if RANK.get(other, 0) > RANK[folder]:
        return f"{other} comes after {folder}"
    if other != folder and RANK.get(other) == RANK[folder] and (other, folder) in uses:
        return f"{other} and {folder} use each other"
    if OWNERS.get(other, folder) != folder:
        return f"only {OWNERS[other]} uses that library"
    if included.endswith(".glsl"):
        return None
    subject, beginnings = NEVER_SEES.get(folder, ("", ()))
    return f"{folder} never sees {subject}" if included.startswith(beginnings) else None


def findings(tree: Path) -> Iterator[str]:
    folders = {
        path: path.relative_to(tree).parts[0]
        for path in sorted(tree.rglob("*"))
        if path.suffix in (".h", ".cpp", ".glsl")
    }
    uses = {(folders[path], name.split("/")[0]) for path in folders for _, name in includes(path)}
    for path, folder in folders.items():
        if folder not in RANK:
            yield f"{path.relative_to(ROOT)}: {folder} is in no layer"
            continue
        for number, included in includes(path):
            reason = objection(folder, included, uses)
            if path == INSTALLED_HEADER and not re.fullmatch("[a-z_]+", included):
                reason = "the installed header needs only the standard library"
            if reason:
                yield f"{path.relative_to(ROOT)}:{number}: includes {included}, but {reason}"


def main() -> int:
    found = [*findings(ROOT / "src"), *findings(ROOT / "shaders")]
    for finding in found:
        print(finding, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
