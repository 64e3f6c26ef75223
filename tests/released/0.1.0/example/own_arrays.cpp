// Hands links and a source over from the caller's own arrays, and saves the links as a gauge file.
#include <wilsoncg/wilsoncg.h>

#include <cstdio>

int main() try {
  const wilsoncg::Extents lattice{4, 4, 4, 8};
  const std::size_t sites = 512;

  // A constant field, with diag(exp(0.3 i), exp(-0.3 i), 1) on every link.
  std::vector<wilsoncg::Complex> links;
  const wilsoncg::Complex phase = std::polar(1.0, 0.3);
  for (std::size_t link = 0; link < 4 * sites; ++link) {
    links.insert(links.end(), {phase, 0, 0, 0, std::conj(phase), 0, 0, 0, 1});
  }
  const auto gauge = wilsoncg::GaugeField::from_links(lattice, links);
  gauge.save("constant.nersc");

  const std::vector<wilsoncg::Complex> ones(3 * sites, 1);
  const auto source = wilsoncg::Quark::from_components(lattice, 1, ones);

  wilsoncg::Solver solver(gauge, wilsoncg::Action::staggered(0.1),
                          wilsoncg::Options().with_tolerance(1e-12));
  const auto [x, result] = solver.solve(source);
  if (!result.converged()) {
    std::fprintf(stderr, "own_arrays: %s\n", result.failure().c_str());
    return 1;
  }
  std::printf("|x| = %.10f on %s\n", x.norm(), solver.renderer().c_str());
} catch (const wilsoncg::Error& error) {
  std::fprintf(stderr, "own_arrays: %s\n", error.what());
  return 1;
}
