"""Domain walls against the four-dimensional operator that they stand for."""

import numpy as np
import pytest
import wilsoncg as w
from test_physics import close, noise, wilson_hop

LATTICE = (2, 2, 2, 4)
SHAPE = (4, 2, 2, 2, 4, 3)
ONE = np.eye(np.prod(SHAPE))


@pytest.fixture(scope="module")
def small():
    return w.GaugeField.random(LATTICE).stout(0.1, 3, backend="cpu")


def dense(function):
    return np.array([function(unit.reshape(SHAPE)).ravel() for unit in ONE.astype(complex)]).T


def wilson_and_gamma5(gauge, m5):
    links, g5 = gauge.numpy(), w.gamma("g5")
    return dense(lambda v: (4 - m5) * v - wilson_hop(links, v) / 2), dense(lambda v: g5 @ v)


def four_dimensional_propagator(gauge, mass, m5, ls, b, c):
    wilson, g5 = wilson_and_gamma5(gauge, m5)
    kernel = (b + c) * g5 @ wilson @ np.linalg.inv(2 * ONE + (b - c) * wilson)
    values, vectors = np.linalg.eigh(kernel)
    ratios = ((1 - values) / (1 + values)) ** ls
    sign = vectors * ((1 - ratios) / (1 + ratios)) @ vectors.conj().T
    overlap = (1 + mass) / 2 * ONE + (1 - mass) / 2 * g5 @ sign
    return (np.linalg.inv(overlap) - ONE) / (1 - mass)


# 18 slices are more than a work group holds.
@pytest.mark.parametrize("walls", [(0.2, 1.8, 18, 1, 0), (0.1, 1.4, 4, 1.7, 0.6)], ids=str)
def test_a_solve_inverts_the_four_dimensional_operator(small, place, walls):
    source = noise(small).numpy()
    found = w.Solver(small, w.Action.mobius(*walls), tol=1e-12, **place).solve(source).x.numpy()
    close(found.ravel(), four_dimensional_propagator(small, *walls) @ source.ravel(), 1e-10)


def test_a_propagator_meets_the_ward_sum_rule(small):
    action = w.Action.mobius(0.07, 1.6, 6, 1.3, 0.4).with_theta((0.3, 0, 0))
    s = w.Solver(small, action, tol=1e-12, backend="cpu").propagator()
    trace = np.einsum("ssaa", s.numpy()[0, 0, 0, 0]).real
    assert (0.07 * s.pion() + s.midpoint().pion()).sum() == pytest.approx(trace, rel=1e-10)


def test_the_spectrum_is_that_of_five_dimensions(small):
    mass, m5, ls, b, c = 0.1, 1.8, 2, 1.5, 0.5
    wilson, g5 = wilson_and_gamma5(small, m5)
    up = np.array([[0, 1], [-mass, 0]])
    step = np.kron(up, (ONE - g5) / 2) + np.kron(up.T, (ONE + g5) / 2)
    dirac = np.kron(np.eye(ls), b * wilson + ONE) + np.kron(np.eye(ls), c * wilson - ONE) @ step
    normal = dirac.conj().T @ dirac
    found = w.Solver(small, w.Action.mobius(mass, m5, ls, b, c), backend="cpu").spectrum(3)
    close(found.eigenvalues, np.linalg.eigvalsh(normal)[:3], 1e-9)
    lowest = np.concatenate([vector.numpy().ravel() for vector in found.vectors[:ls]])
    close(normal @ lowest, found.eigenvalues[0] * lowest, 1e-4)


def test_what_has_no_meaning_is_refused(small):
    with pytest.raises(w.InputError, match="five-dimensional"):
        w.Solver(small, w.Action.mobius(0.1), backend="cpu").apply(noise(small))
    with pytest.raises(w.InputError, match="even"):
        w.Action.mobius(0.1, ls=7)
    with pytest.raises(w.InputError, match="domain walls"):
        w.Propagator.point(LATTICE, 4).midpoint()
