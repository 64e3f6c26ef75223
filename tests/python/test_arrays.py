import pickle
import re

import numpy as np
import pytest
import wilsoncg as w

SHAPE = (4, 2, 2, 2, 4, 3)


@pytest.fixture
def solver():
    return w.Solver(w.GaugeField.unit((2, 2, 2, 4)), w.Action.wilson(0.1), backend="cpu")


@pytest.mark.parametrize("dtype", [bool, np.int8, np.int64, np.float16, ">f8", "c8", ">c16"])
def test_any_safe_type_order_and_stride_is_taken(dtype):
    plain = (np.arange(np.prod(SHAPE)).reshape(SHAPE) % 7).astype(dtype)
    strided = np.repeat(plain, 2, axis=-1)[::-1, ..., ::2][::-1]
    for given in [plain, np.asfortranarray(plain), strided, plain.tolist()]:
        np.testing.assert_array_equal(w.Quark.from_numpy(given), plain)


def test_a_staggered_quark_may_lack_its_axis_of_spin():
    array = np.arange(48.0).reshape(2, 2, 2, 2, 3)
    quark = w.Quark.from_numpy(array)
    assert quark.numpy().shape == (2, 2, 2, 2, 1, 3)
    assert quark.at((1, 0, 0, 0), 0, 2) == 5
    np.testing.assert_array_equal(array - quark, np.zeros_like(array))


def test_fields_can_be_pickled_and_the_nucleon_then_asks_for_its_boundary(gauge):
    assert pickle.loads(pickle.dumps(gauge)).plaquette() == gauge.plaquette()
    action = w.Action.wilson(0.1).with_boundary("periodic")
    quark = w.Solver(gauge, action, backend="cpu").propagator((0, 0, 0, 3))
    again = pickle.loads(pickle.dumps(quark))
    np.testing.assert_array_equal(again.nucleon(boundary="periodic"), quark.nucleon())
    with pytest.raises(w.InputError, match="boundary"):
        again.nucleon()


@pytest.mark.parametrize(
    "given, words",
    [
        (np.ones((2, 2, 2, 4, 4, 3)), "not (2, 2, 2, 4, 4, 3)"),
        (np.ones((4, 2, 2, 2, 3)), "not (4, 2, 2, 2, 3)"),
        (np.full(SHAPE, np.nan), "NaN"),
        (np.full(SHAPE, np.inf), "infinity"),
        (np.ones(SHAPE, np.clongdouble), "complex128"),
        (np.ma.masked_equal(np.ones(SHAPE), 1), "masked"),
        ("point", "complex128"),
        (None, "complex128"),
    ],
)
def test_a_wrong_source_is_told_the_shape(solver, given, words):
    with pytest.raises(w.InputError) as caught:
        solver.solve(given)
    assert str(SHAPE) in str(caught.value) and words in str(caught.value)


def test_fields_come_back_from_arrays_and_files(gauge, solver, tmp_path):
    assert w.GaugeField.from_numpy(gauge.numpy()).plaquette() == gauge.plaquette()
    gauge.save(tmp_path / "conf.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "conf.npy"), gauge)
    with pytest.raises(w.InputError, match="overwrite"):
        w.GaugeField.unit((2, 2, 2, 2)).save(tmp_path / "conf.npy")
    with pytest.raises(w.InputError, match=r"\(t, z, y, x, 4, 3, 3\)"):
        w.GaugeField.from_numpy(np.ones(SHAPE))

    quark = solver.propagator((0, 0, 0, 1))
    quark.save(tmp_path / "s.lime")
    loaded = w.Propagator.load(tmp_path / "s.lime", quark.lattice(), origin=(0, 0, 0, 1))
    for again in [loaded, w.Propagator.from_numpy(quark.numpy(), quark.origin())]:
        np.testing.assert_array_equal(again.pion(), quark.pion())
    with pytest.raises(w.InputError, match="12 vectors"):
        w.Quark.load(tmp_path / "s.lime", quark.lattice())


def test_a_solve_that_does_not_converge_raises_unless_told_not_to(gauge):
    solver = w.Solver(gauge, w.Action.wilson(0.12), backend="cpu", max_iterations=2e0)
    with pytest.raises(w.NumericalError, match="max_iterations"):
        solver.solve(w.Quark.point(gauge.lattice()))
    quark = solver.propagator(strict=False)
    assert "not converged" in repr(quark.result())
    with pytest.raises(w.NumericalError):
        quark.pion()


def test_mistakes_are_named(gauge, solver):
    action = w.Action.wilson(0.1)
    for mistake, words in [
        (lambda: w.Solver(gauge, action, tolerance=1e-8), "only tol,"),
        (lambda: w.Solver(gauge, action, backend="cuda"), "fragment"),
        (lambda: w.GaugeField.load("absent\udcff"), "absent"),
        (lambda: gauge.stout(0.9, backend="cpu"), "0.4"),
        (lambda: gauge.hyp(directions="space", backend="cpu"), "two in space"),
        (lambda: gauge.gauge_fixed("axial"), "coulomb"),
        (lambda: solver.apply(w.Quark.point(gauge.lattice())), "4x4x4x8"),
        (lambda: w.Quark.point((2, 2, 2, 4)) + w.Quark.point((2, 2, 2, 4), 1), "spins"),
        (lambda: solver.solve_masses(np.ones(SHAPE), [w.Action.clover(0.1, 1)]), "clover"),
        (lambda: w.gamma("g7"), "gxg5"),
        (lambda: action.with_theta((np.nan, 0, 0)), "finite"),
        (lambda: w.Chain.hmc(gauge, 6, w.Action.mobius(0.1), backend="cpu"), "no force"),
    ]:
        with pytest.raises(w.InputError, match=words):
            mistake()


def test_everything_describes_itself_and_has_a_stub(solver):
    assert "kappa 0.1" in repr(solver) and "2x2x2x4" in repr(solver)
    with open(w.__path__[0] + "/_core.pyi") as file:
        stubs = {text.split(":")[0]: text for text in file.read().split("\nclass ")[1:]}
    for name, text in stubs.items():
        assert getattr(w, name).__doc__
        members = {member for member in vars(getattr(w, name)) if not member.startswith("_")}
        assert members == set(re.findall(r"^    (?:def )?([a-z]\w*)[(:]", text, re.MULTILINE))
