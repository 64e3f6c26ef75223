"""Conjugate gradient in Python, on wilsoncg's operator.  Usage: conjugate_gradient.py FILE"""

import sys

import wilsoncg as w

gauge = w.GaugeField.load(sys.argv[1])
dirac = w.Solver(gauge, w.Action.wilson(kappa=0.13))
b = w.Quark.point(gauge.lattice())

# It solves M^dagger M x = M^dagger b. On a GPU with doubles, only the norms come to the host.
r = p = dirac.apply_adjoint(b)
x = 0 * r
squared = r.norm() ** 2
while squared > 1e-22:
    image = dirac.apply(p)
    alpha = squared / image.norm() ** 2
    x = x + alpha * p
    r = r - alpha * dirac.apply_adjoint(image)
    squared, before = r.norm() ** 2, squared
    p = r + squared / before * p

print("residual", (b - dirac.apply(x)).norm())
print("distance", (x - dirac.solve(b).x).norm())
