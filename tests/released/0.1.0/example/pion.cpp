// Prints the pion correlator of a gauge file, for Wilson quarks at kappa 0.13.
#include <wilsoncg/wilsoncg.h>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: pion GAUGE_FILE\n", stderr);
    return 2;
  }
  try {
    const auto gauge = wilsoncg::GaugeField::load(argv[1]);
    wilsoncg::Solver solver(gauge, wilsoncg::Action::wilson(0.13));
    for (const double value : solver.propagator().pion()) std::printf("%.12e\n", value);
  } catch (const wilsoncg::Error& error) {
    std::fprintf(stderr, "pion: %s\n", error.what());
    return 1;
  }
}
