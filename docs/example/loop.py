"""The disconnected loop tr M^-1(x, x) on each slice, by diluted noise.  Usage: loop.py FILE"""

import itertools
import sys

import numpy as np
import wilsoncg as w

gauge = w.GaugeField.load(sys.argv[1])
solver = w.Solver(gauge, w.Action.wilson(kappa=0.13), tol=1e-8)
lattice = gauge.lattice()

estimates = np.zeros((3, lattice[3]))
for seed, estimate in enumerate(estimates):
    # Dilution keeps the noise of other slices and spins out of the estimate.
    for time, spin in itertools.product(range(lattice[3]), range(4)):
        noise = w.Quark.noise(lattice, kind="z4", seed=seed, time=time, spin=spin)
        estimate += noise.dot_by_time(solver.solve(noise).x).real

errors = estimates.std(axis=0, ddof=1) / np.sqrt(len(estimates))
for mean, error in zip(estimates.mean(axis=0), errors):
    print(f"{mean:.2f} {error:.2f}")
