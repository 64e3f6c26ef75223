import json
import os
import subprocess
from pathlib import Path

import pytest
import wilsoncg as w

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "data/quenched-4x4x4x8.ildg"
# The compute stage keeps fields resident only if it is told to use its doubles.
PLACES = {
    "cpu": {"backend": "cpu"},
    "fragment": {"backend": "fragment"},
    "compute": {"backend": "compute", "correction": "gpu"},
}


@pytest.fixture(scope="session", autouse=True)
def open_device():
    """It keeps its shaders from test to test."""
    yield w.Solver(w.GaugeField.unit((2, 2, 2, 2)), w.Action.wilson(0.1), **PLACES["compute"])


@pytest.fixture(params=PLACES)
def place(request):
    return PLACES[request.param]


@pytest.fixture(scope="session")
def gauge():
    return w.GaugeField.load(SAMPLE)


@pytest.fixture(scope="session")
def reference():
    folder = Path(os.environ.get("WILSONCG_REFERENCE", ROOT.parent / "shared/reference"))
    if not folder.is_dir():
        pytest.skip("no reference data; set WILSONCG_REFERENCE")
    return folder


def program(*arguments):
    command = [os.environ["WILSONCG_PROGRAM"], *map(str, arguments), "--backend", "cpu", "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
