"""The pion from a gauge file.  Usage: pion.py FILE"""

import sys

import wilsoncg as w

gauge = w.GaugeField.load(sys.argv[1])
solver = w.Solver(gauge, w.Action.wilson(kappa=0.13))
print(*solver.propagator().pion(), sep="\n")
