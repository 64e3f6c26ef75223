"""Against NumPy's own algebra, and against the program."""

import itertools

import numpy as np
import pytest
import wilsoncg as w
from conftest import PLACES, SAMPLE, program

WILSON = w.Action.wilson(0.12)


def close(found, expected, tolerance=1e-12):
    expected = np.asarray(expected)
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance * np.abs(expected).max())


def noise(gauge, seed=1, spins=4):
    return w.Quark.noise(gauge.lattice(), spins, "gaussian", seed=seed)


def wilson_hop(links, psi):
    links = links.copy()
    links[-1, ..., 3, :, :] *= -1
    total = np.zeros_like(psi)
    for mu, name in enumerate(["gx", "gy", "gz", "gt"]):
        u, axis, one = links[..., mu, :, :], 3 - mu, np.eye(4)
        ahead = np.einsum("...ab,...sb->...sa", u, np.roll(psi, -1, axis))
        behind = np.roll(np.einsum("...ba,...sb->...sa", u.conj(), psi), 1, axis)
        total += (one - w.gamma(name)) @ ahead + (one + w.gamma(name)) @ behind
    return total


def test_the_wilson_operator_is_its_formula(gauge, place):
    solver = w.Solver(gauge, WILSON, **place)
    psi = noise(gauge).numpy()
    hopped = wilson_hop(gauge.numpy(), psi)
    close(solver.hop(psi), hopped)
    close(solver.apply(psi), psi - 0.12 * hopped)
    g5 = w.gamma("g5")
    close(solver.apply_adjoint(psi), g5 @ solver.apply(g5 @ psi).numpy())


@pytest.mark.parametrize(
    "action",
    [
        w.Action.twisted(0.12, 0.1, 1.2).with_theta((0.5, 0, 0)).with_anisotropy(2, 1.1, 0.9),
        w.Action.hisq(0.3).with_naik_epsilon(-0.1).with_boundary("periodic"),
        w.Action.overlap(0.5),
    ],
    ids=["twisted", "hisq", "overlap"],
)
def test_an_operator_undoes_its_solve_and_has_its_adjoint(action):
    gauge = w.GaugeField.random((2, 2, 2, 4)).stout(0.1, 3, backend="cpu")
    solver = w.Solver(gauge, action, backend="cpu")
    a, b = noise(gauge, 1, action.spins()), noise(gauge, 2, action.spins())
    assert (b - solver.apply(solver.solve(b).x)).norm() < 1e-10 * b.norm()
    assert a.dot(solver.apply(b)) == pytest.approx(solver.apply_adjoint(a).dot(b), rel=1e-11)


def test_the_staggered_hop_is_the_operator_without_its_mass(gauge):
    solver = w.Solver(gauge, w.Action.staggered(0.3), backend="cpu")
    x = noise(gauge, spins=1)
    close(solver.hop(x) + 0.3 * x, solver.apply(x))


def test_algebra_where_the_quarks_lie(gauge, place):
    a, b = w.Solver(gauge, WILSON, **place).apply(noise(gauge)), noise(gauge, 2)
    close(b - (2 - 1j) * a / 3 + -b * np.float64(2), -b.numpy() - (2 - 1j) * a.numpy() / 3)
    assert isinstance(np.float64(2) * a, w.Quark) and isinstance(b.numpy() - a, np.ndarray)
    assert isinstance(a - b.numpy(), np.ndarray)
    assert a.dot(b) == pytest.approx(np.vdot(a, b), rel=1e-13)
    for size in [1, 1e-200, 1e200]:
        assert (size * a).norm() / size == pytest.approx(np.linalg.norm(a), rel=1e-13)
    waves = w.momentum_phases(gauge.lattice(), (1, 0, -1)).conj()
    turned = w.gamma("gxgt") @ b.numpy()
    expected = np.einsum("tzyx,tzyxsc,tzyxsc->t", waves, a.numpy().conj(), turned)
    close(a.dot_by_time(b, "gxgt", (1, 0, -1)), expected)


def test_mesons_and_sequential_sources_are_their_formulas(gauge):
    origin, momentum = (1, 0, 2, 3), (0, 1, -1)
    quark = w.Solver(gauge, WILSON, backend="cpu").propagator(origin)
    s = quark.numpy()
    close(s[..., 2, :, 1], quark.column(2, 1))
    sink, source = w.gamma("g5") @ w.gamma("gx"), w.gamma("g5") @ w.gamma("gygt")
    traces = np.einsum("ab,...bcij,dc,...adij->...", sink, s, source.conj(), s.conj())
    waves = w.momentum_phases(gauge.lattice(), momentum, origin)
    expected = np.roll((waves.conj() * traces).sum(axis=(1, 2, 3)), -3)
    close(quark.meson("gx", momentum, source_gamma="gygt"), expected)

    waves[np.arange(8) != 5] = 0
    expected = np.einsum("...,ab,...bcij->...acij", waves, w.gamma("gx"), s)
    close(quark.sequential_source(5, "gx", momentum), expected)


@pytest.mark.parametrize("where", ["cpu", "compute"])
def test_a_smeared_measurement_is_the_programs(gauge, where):
    place = PLACES[where]
    links = gauge.stout(0.1, 2, **place)
    spatial = links.ape(0.5, 3, "space", **place)
    sources = w.Propagator.point(gauge.lattice(), 4, (1, 0, 0, 5)).smeared(spatial, 4, **place)
    quark = w.Solver(links, WILSON, **place).solve(sources).smeared(spatial, 2, **place)
    options = "--kappa 0.12 --smear-links stout:0.1:2 --smear-spatial-links ape:0.5:3 --no-store"
    options += " --source point:1,0,0,5 --smear-source 4 --smear-sink 2"
    expected = program("correlators", SAMPLE, *options.split())
    for hadron in ["pion", "rho", "nucleon"]:
        np.testing.assert_allclose(getattr(quark, hadron)(), expected[hadron], rtol=1e-8)


def test_a_stochastic_wall_on_a_free_field_is_near_its_points():
    solver = w.Solver(w.GaugeField.unit((4, 4, 4, 4)), WILSON, backend="cpu")
    walls = [w.Propagator.stochastic_wall((4, 4, 4, 4), time=1, seed=seed) for seed in range(8)]
    pions = np.array([solver.solve(wall).pion() for wall in walls])
    errors = pions.std(axis=0, ddof=1) / np.sqrt(8)
    assert np.all(abs(pions.mean(axis=0) - solver.propagator().pion()) < 4 * errors)


def test_a_wall_in_coulomb_gauge_is_the_programs(gauge):
    fixed = gauge.gauge_fixed("coulomb", backend="cpu")
    walls = w.Propagator.wall(gauge.lattice(), time=2)
    close(walls.column(1, 2), w.Quark.wall(gauge.lattice(), 4, 2, 1, 2))
    expected = program("correlators", SAMPLE, "--kappa", 0.12, "--source", "wall:2", "--no-store")
    close(w.Solver(fixed, WILSON, backend="cpu").solve(walls).pion(), expected["pion"], 1e-9)


def test_gauge_observables_are_the_programs(gauge):
    flow, flowed = gauge.flow(0.2, backend="cpu"), program("flow", SAMPLE, "--time", 0.2)
    close(flow.energy_clover, flowed["energy_clover"])
    close(flow.charge, flowed["charge"])
    close(36 * (1 - flow.field.plaquette()), flowed["energy_plaquette"][-1])
    loops = program("potential", SAMPLE, "--smear-links", "hyp", "--no-store")["temporal"]
    close(gauge.hyp(backend="cpu").wilson_loops(2, backend="cpu"), loops)


def test_chains_are_the_programs(gauge):
    start = ["--gauge", SAMPLE, "--beta", 5.8, "--thermalize", 0, "--seed", 7]
    chain = w.Chain.heat_bath(gauge, 5.8, seed=7, backend="cpu")
    history = [*chain.advance()["plaquette"], *chain.advance(2)["plaquette"]]
    close(history, program("generate", *start, "--sweeps", 3)["plaquette_history"])
    close(chain.field().plaquette(), history[-1])
    assert chain.steps() == 3

    chain = w.Chain.hmc(gauge, 5.8, w.Action.staggered(0.5), seed=7, steps=4, backend="cpu")
    quarks = "--action staggered --mass 0.5 --steps 4 --trajectories 1".split()
    close(chain.advance()["dh"], program("hmc", *start, *quarks)["dh"], 1e-8)


def test_several_masses_and_the_spectrum(gauge):
    actions = [w.Action.staggered(mass) for mass in (0.5, 0.1)]
    solver, b = w.Solver(gauge, actions[0], backend="cpu"), noise(gauge, spins=1)
    for action, solution in zip(actions, solver.solve_masses(b, actions)):
        solver.set_action(action)
        assert (solver.apply(solution.x) - b).norm() < 1e-10 * b.norm()
    spectrum = solver.spectrum(3)
    assert len(spectrum.vectors) == 3 and spectrum.eigenvalues[0] > 0.01
    for value, vector in zip(spectrum.eigenvalues, spectrum.vectors):
        assert (solver.apply_adjoint(solver.apply(vector)) - value * vector).norm() < 1e-8


def test_diluted_noise_adds_up_to_its_whole():
    lattice = (2, 2, 2, 4)
    whole = w.Quark.noise(lattice, seed=3).numpy()
    assert set(whole.flat) == {1, 1j, -1, -1j}
    pieces = itertools.product(range(4), range(3))
    total = sum(w.Quark.noise(lattice, seed=3, time=t, colour=c).numpy() for t, c in pieces)
    np.testing.assert_array_equal(total, whole)


def test_a_solve_that_the_device_checks(gauge):
    solver = w.Solver(gauge, WILSON, check="device", **PLACES["compute"])
    b = solver.apply(noise(gauge))
    solution = solver.solve(b)
    residual = (w.Solver(gauge, WILSON, backend="cpu").apply(solution.x) - b).norm() / b.norm()
    assert residual == pytest.approx(solution.result.true_residual(), rel=1e-3)
    assert residual < 1e-10
    assert solver.solve(0 * b).x.norm() == 0


def test_a_chain_with_improved_actions_keeps_its_energy():
    start = w.GaugeField.random((2, 2, 2, 4)).flow(0.1, gauge_action="iwasaki", backend="cpu").field
    history = w.Chain.hmc(
        start,
        4.0,
        w.Action.staggered(0.5),
        flavours=2,
        further_quarks=[(w.Action.staggered(0.8), 1)],
        stout_steps=2,
        gauge_action="symanzik",
        order=4,
        length=0.2,
        backend="cpu",
    ).advance()
    assert abs(history["dh"][0]) < 1e-2
    assert 0 < history["force_quark2"][0] < history["force_quark1"][0]


def test_solutions_that_are_kept_outlive_later_solves(gauge):
    solver = w.Solver(gauge, WILSON, check="device", **PLACES["compute"])
    sources = [w.Quark.noise(gauge.lattice(), seed=seed) for seed in range(4)]
    kept = []
    for b in sources:
        solver.solve(2 * b)
        kept.append(solver.solve(b).x)
    for b, x in zip(sources, kept):
        assert (solver.apply(x) - b).norm() < 2e-10 * b.norm()


def test_a_chain_takes_the_solver_and_the_time_scales_that_it_is_given():
    start = w.GaugeField.random((4, 2, 2, 4)).flow(0.3, backend="cpu").field

    def iterations(term, **settings):
        chain = w.Chain.hmc(
            start, 5.6, w.Action.wilson(0.11), steps=1, length=0.1, backend="cpu", **settings
        )
        return chain.advance()[f"iterations_{term}"][0]

    assert iterations("quark1", method="multigrid") != iterations("quark1", method="cg")
    assert iterations("quark1", force_tol=1e-3) < iterations("quark1")
    finer, coarser = (iterations("quark1", hasenbusch=[0.08], hasenbusch_steps=[n]) for n in (2, 1))
    assert finer > 1.5 * coarser
    for bad in [dict(method="bicgstab"), dict(gauge_steps=0)]:
        with pytest.raises(w.InputError):
            iterations("quark1", **bad)


def test_a_saved_field_records_its_action(tmp_path):
    chain = w.Chain.heat_bath(w.GaugeField.unit((2, 2, 2, 2)), 5.75, backend="cpu")
    chain.advance()
    chain.field().save(tmp_path / "first.ildg")
    w.GaugeField.load(tmp_path / "first.ildg").save(tmp_path / "second.nersc")
    assert b"beta 5.75" in (tmp_path / "second.nersc").read_bytes()
