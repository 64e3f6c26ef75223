"""Lattice QCD on any GPU with an OpenGL driver.

    gauge = wilsoncg.GaugeField.load("conf.ildg")
    solver = wilsoncg.Solver(gauge, wilsoncg.Action.clover(kappa=0.13, csw=1.769))
    print(solver.propagator().pion())

Extents, sites and momenta are in the order x, y, z, t. The axes of arrays start with t, z, y, x.
"""

from ._arrays import momentum_phases
from ._core import (
    Action,
    Chain,
    Flow,
    GaugeField,
    Propagator,
    Quark,
    Result,
    Solution,
    Solver,
    Spectrum,
    gamma,
    version,
)
from ._messages import Error, InputError, NumericalError, ResourceError

__version__ = version()
__all__ = [
    "Action",
    "Chain",
    "Error",
    "Flow",
    "GaugeField",
    "InputError",
    "NumericalError",
    "Propagator",
    "Quark",
    "ResourceError",
    "Result",
    "Solution",
    "Solver",
    "Spectrum",
    "gamma",
    "momentum_phases",
    "version",
]
