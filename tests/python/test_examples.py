import subprocess
import sys

import numpy as np
import pytest
import wilsoncg as w
from conftest import ROOT, SAMPLE, program


def output_of(name, *arguments):
    path = ROOT / "docs/example" / name
    assert len(path.read_text().splitlines()) < 50
    command = [sys.executable, path, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def numbers_of(name, *arguments):
    return np.loadtxt(output_of(name, *arguments).splitlines())


@pytest.fixture
def free_field(tmp_path):
    w.GaugeField.unit((2, 2, 2, 4)).save(tmp_path / "unit.ildg")
    return tmp_path / "unit.ildg"


def test_pion():
    expected = program("correlators", SAMPLE, "--kappa", 0.13, "--no-store")["pion"]
    np.testing.assert_allclose(numbers_of("pion.py", SAMPLE), expected, rtol=1e-9)


def test_dispersion(tmp_path):
    assert np.all(np.diff(numbers_of("dispersion.py", tmp_path / "plot.svg", SAMPLE)) > 0)
    assert "<svg" in (tmp_path / "plot.svg").read_text()


def test_three_point():
    first, second = numbers_of("three_point.py", SAMPLE)
    assert first == pytest.approx(second, rel=0.05)
    # The mean-field estimate of 1 / Z_V, with the critical kappa 0.157.
    assert first == pytest.approx(2 * 0.13 / (1 - 0.75 * 0.13 / 0.157), rel=0.25)


def test_loop(free_field):
    solver = w.Solver(w.GaugeField.load(free_field), w.Action.wilson(0.13), backend="cpu")
    exact = 8 * np.einsum("ssii", solver.propagator().numpy()[0, 0, 0, 0]).real
    means, errors = numbers_of("loop.py", free_field).T
    assert abs(means.mean() - exact) < 4 * np.linalg.norm(errors) / 4


def test_conjugate_gradient():
    lines = output_of("conjugate_gradient.py", SAMPLE).splitlines()
    assert [float(line.split()[1]) < 1e-9 for line in lines] == [True, True]
