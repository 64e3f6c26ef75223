"""The pion's dispersion relation, over some gauge files.  Usage: dispersion.py PLOT FILE..."""

import sys

import matplotlib.pyplot as plt
import numpy as np
import wilsoncg as w

momenta = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)]
correlators = []
for path in sys.argv[2:]:
    gauge = w.GaugeField.load(path)
    quark = w.Solver(gauge, w.Action.wilson(kappa=0.13)).propagator()
    correlators.append([quark.meson("g5", momentum).real for momentum in momenta])

# For one state, C(t - 1) + C(t + 1) = 2 cosh(E) C(t).
pion = np.mean(correlators, axis=0)
t = gauge.lattice()[3] // 4
energies = np.arccosh((pion[:, t - 1] + pion[:, t + 1]) / (2 * pion[:, t]))
print(*energies, sep="\n")

p = 2 * np.pi * np.array(momenta) / gauge.lattice()[:3]
p2 = np.sum((2 * np.sin(p / 2)) ** 2, axis=1)
plt.plot(p2, energies, "o", label="measured")
plt.plot(p2, np.arccosh(np.cosh(energies[0]) + p2 / 2), label="a free lattice boson")
plt.xlabel(r"$\hat p^2$")
plt.ylabel("E")
plt.legend()
plt.savefig(sys.argv[1])
