#include "cli/command.h"

namespace wcg::cli {

std::vector<CommandEntry> all_commands() {
  return {
      {"solve", "Solve the Dirac equation M x = b", make_solve_command},
      {"correlators", "Measure hadron correlators and masses on an ensemble",
       make_correlators_command},
      {"potential", "Measure Wilson loops, the static potential and r0", make_potential_command},
      {"spectrum", "Find the lowest eigenvalues and vectors, and the overlap index",
       make_spectrum_command},
      {"verify", "Check the shaders against the CPU, symmetries and analytic results",
       make_verify_command},
      {"bench", "Time the kernels, and mixed against double precision", make_bench_command},
      {"devices", "List the OpenGL devices and their limits", make_devices_command},
      {"info", "Check gauge files and print their format, size and plaquette", make_info_command},
      {"convert", "Write a gauge file in another format, smeared or gauge-fixed",
       make_convert_command},
      {"generate", "Make quenched gauge fields by heat bath", make_generate_command},
      {"hmc", "Make gauge fields with dynamical quarks by hybrid Monte Carlo", make_hmc_command},
      {"flow", "Wilson flow: energy, topological charge, t0 and w0", make_flow_command},
      {"spin", "Simulate the Ising or XY model in two dimensions", make_spin_command},
  };
}

}  // namespace wcg::cli
