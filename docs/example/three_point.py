"""The pion's vector charge, by a sequential source.  Usage: three_point.py FILE"""

import sys

import wilsoncg as w

kappa = 0.13
gauge = w.GaugeField.load(sys.argv[1])
solver = w.Solver(gauge, w.Action.wilson(kappa))
sink_time = gauge.lattice()[3] // 2 - 1

quark = solver.propagator()
# The spectator, turned round at the sink, is the source of the line that goes back to the current.
sequential = solver.solve(quark.sequential_source(sink_time, "g5"))
three_point = quark.meson("gt", antiquark=sequential, source_gamma="g5").real

# Between source and sink, this approaches 1 / Z_V.
ratio = 2 * kappa * three_point / quark.pion()[sink_time]
print(*ratio[1:sink_time], sep="\n")
