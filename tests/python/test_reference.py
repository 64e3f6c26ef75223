"""Against the values of other programs."""

import itertools
import json
import os

import numpy as np
import pytest
import wilsoncg as w
from conftest import PLACES, ROOT

# Every row, slice and back end, which takes too long for CI.
EVERY = "WILSONCG_EVERY_REFERENCE" in os.environ


def assert_matches(found, expected):
    expected = np.array(expected)
    if expected.ndim > np.ndim(found):
        expected = expected @ [1, 1j]
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-12 * np.abs(expected).max())


def cases(reference, kind):
    listed = json.loads((reference / "measurements.json").read_text())["cases"]
    found = [case for case in listed if case["kind"] == kind]
    assert found
    return [(w.GaugeField.load(reference / c["file"]), c["parameters"], c["values"]) for c in found]


def check_mesons(gauge, name, parameters, pion, rho, place):
    action = getattr(w.Action, name.removesuffix("_mass"))(**parameters)
    quark = w.Solver(gauge, action, tol=1e-12, **place).propagator()
    assert_matches(quark.pion(), pion)
    assert_matches(quark.rho(), rho)


@pytest.mark.slow
def test_the_sample_correlators(gauge, place):
    for row in json.loads((ROOT / "tests/reference/sample.json").read_text())["correlators"]:
        if row["action"] != "overlap" or place == PLACES["cpu"]:
            check_mesons(gauge, row["action"], row["parameters"], row["pion"], row["rho"], place)


def test_the_correlators_of_other_programs_files(reference):
    for entry in json.loads((reference / "expected.json").read_text())["files"]:
        rows = entry["correlators"] if EVERY else entry["correlators"][:1]
        for row, place in itertools.product(rows, list(PLACES.values())[: 3 if EVERY else 1]):
            gauge = w.GaugeField.load(reference / entry["file"], entry["dims"])
            pion, rho = row["pion"]["value"], row["rho"]["value"]
            check_mesons(gauge, row["operator"], row["parameters"], pion, rho, place)


@pytest.mark.slow
def test_three_point_functions(reference, place):
    for gauge, parameters, values in cases(reference, "three_point"):
        solver = w.Solver(gauge, w.Action.wilson(parameters["kappa"]), tol=1e-13, **place)
        quark = solver.propagator()
        sequential = solver.solve(quark.sequential_source(parameters["t_sink"]))
        assert_matches(quark.pion(), values["pion"])
        for key, gamma in [("scalar", "1"), ("gt", "gt")]:
            assert_matches(quark.meson(gamma, antiquark=sequential, source_gamma="g5"), values[key])


@pytest.mark.slow
def test_traces_by_a_solve_for_each_component(reference, place):
    listed = cases(reference, "traces")
    for gauge, parameters, values in listed if EVERY else listed[place != PLACES["cpu"]:2]:
        is_wilson = parameters["operator"] == "wilson"
        action = getattr(w.Action, parameters["operator"])(
            parameters["kappa" if is_wilson else "mass"]
        )
        solver = w.Solver(gauge, action, tol=1e-12, **place)
        lattice, spins = gauge.lattice(), action.spins()
        trace = np.zeros((2, lattice[3]), complex)
        times = lattice[3] if EVERY else 1
        for site in itertools.product(*map(range, [*lattice[:3], times])):
            for spin, colour in itertools.product(range(spins), range(3)):
                b = w.Quark.point(lattice, spins, site, spin, colour)
                x = solver.solve(b).x
                trace += [b.dot_by_time(x), b.dot_by_time(x, "g5" if is_wilson else "1")]
        assert_matches(trace[0, :times].real, values["trace"][:times])
        if is_wilson:
            np.testing.assert_allclose(trace[1, :times], values["trace_g5"][:times], atol=1e-9)
