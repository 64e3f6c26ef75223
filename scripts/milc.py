"""Times MILC's su3_clov on the solve of the `cpu` part of scripts/benchmark."""

import re
import subprocess

PARAMETERS = """
prompt 0
nx 16 ny 16 nz 16 nt 32
iseed 1 job_id wilsoncg
reload_serial {gauge}
u0 1 no_gauge_fix forget staple_weight 0 ape_iter 0
coordinate_origin 0 0 0 0 time_bc antiperiodic
max_cg_iterations 1000 max_cg_restarts 1
number_of_base_sources 1
point field_type Dirac subset full origin 0 0 0 0 source_label P forget_source
number_of_modified_sources 0
number_of_propagators 1
propagator_type clover kappa 0.13 clov_c 0 check yes
error_for_propagator 1e-10 rel_error_for_propagator 0 precision 2
momentum_twist 0 0 0 source 0 fresh_wprop forget_wprop
number_of_quarks 0 number_of_pairings 0
"""


def time_solve(program: str, gauge: str) -> tuple[float, int]:
    """The seconds and iterations of a propagator's first solve, on a 16^3x32 file."""
    with subprocess.Popen(
        [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.write(PARAMETERS.format(gauge=gauge))
        process.stdin.close()
        for line in process.stdout:
            if timing := re.match(r"CGTIME: time = (\S+) \(cgilu\).* iters= (\d+)", line):
                process.kill()
                return float(timing[1]), int(timing[2])
    raise RuntimeError(f"{program} timed no CG solve; it needs CL_CG=CG and CGTIME defined")
