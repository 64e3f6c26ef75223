#include "cli/correlators_propagators.h"

#include <fmt/ranges.h>

#include <filesystem>

#include "cli/outputs.h"
#include "core/log.h"
#include "io/output_rules.h"

namespace wcg::cli {
namespace {

/// Such as "point_0_0_0_4" or "wall_3_smear40_0.25".
std::string source_label(const Source& source, const HadronSetup& setup) {
  std::string label = filled_in(filled_in(to_string(source), ":", "_"), ",", "_");
  if (setup.source_steps > 0) label += fmt::format("_smear{}_{}", setup.source_steps, setup.alpha);
  return label;
}

/// Its kappa or mass, and whatever else differs among the quarks.
std::string quark_in_name(const Action& action, const std::vector<Action>& all) {
  const auto varies = [&](auto parameter) {
    return std::ranges::count(all, action.*parameter, parameter) < std::ssize(all);
  };
  std::string label = fmt::format("{}", action.takes_kappa() ? action.kappa : action.mass);
  if (varies(&Action::mu)) label += fmt::format("_mu{}", action.mu);
  if (varies(&Action::naik_epsilon)) label += fmt::format("_epsilon{}", action.naik_epsilon);
  if (varies(&Action::theta)) label += fmt::format("_theta{}", fmt::join(action.theta, "_"));
  return label;
}

}  // namespace

PropagatorFile::PropagatorFile(const CorrelatorJob& job, const std::string& gauge_file,
                               const Action& action, const Source& source)
    : job_(job), path_(job.propagator_pattern) {
  const HadronSetup& setup = job.setup;
  path_ = filled_in(path_, "{quark}", quark_in_name(action, job.actions));
  path_ = filled_in(path_, "{source}", source_label(source, setup));
  path_ = filled_in(path_, "{file}", std::filesystem::path(gauge_file).filename());
  metadata_ = {{"gauge", gauge_file},
               {"operator", to_string(action)},
               {"source", to_string(source)},
               {"smearing_steps", std::to_string(setup.source_steps)},
               {"smearing_alpha", fmt::format("{}", setup.alpha)},
               {"smearing_momentum", fmt::format("{}", fmt::join(setup.smearing_momentum, ","))},
               {"smear_spatial_links", to_string(setup.spatial_links)},
               {"fix_gauge", name(setup.gauge.condition)},
               {"seed", std::to_string(setup.seed)}};
}

std::string PropagatorFile::stamp() const {
  if (path_.empty()) return "";
  std::error_code ignored;
  return fmt::format("; propagator {} as {}, of {} bytes, written at {}", path_,
                     name(job_.npy_layout.value_or(io::NpyLayout::vectors)),
                     std::filesystem::file_size(path_, ignored),
                     std::filesystem::last_write_time(path_, ignored).time_since_epoch().count());
}

// A .npy file does not say what it was solved for, but the Dirac equation does.
void PropagatorFile::require_no_other(QuarkSolver& solver, const QuarkField& sources) const {
  const Geometry& geometry = sources.geometry();
  if (path_.empty() || job_.overwrite) return;
  if (io::content_of(path_, geometry.ranks()) != io::Content::quark_vectors) return;
  std::optional<QuarkField> stored;
  try {
    stored = io::read_quarks(path_, geometry, sources.spins());
  } catch (const InputError& error) {
    log::debug("{}", error.what());
  }
  // Room for a file from a run with a looser tolerance.
  if (stored && stored->sources() == sources.sources() &&
      misfit(solver, sources, *stored, job_.goal) <= std::max(1e-6, 2 * job_.goal.tolerance))
    return;
  throw InputError(
      "'{}' holds the propagator of another source, quark or field, or a much rougher one; give "
      "--save-propagator another pattern, which may hold {{source}} and {{quark}}, or add "
      "--overwrite",
      path_);
}

ExitStatus PropagatorFile::save(const QuarkField& sources, const Propagator& propagator) const {
  if (path_.empty() || !propagator.result.converged()) return ExitStatus::done;
  io::Metadata metadata = metadata_;
  metadata.emplace_back("true_residual", fmt::format("{}", propagator.result.true_residual));
  return save_or_log([&] {
    io::write_propagator(path_, sources, propagator.x, metadata,
                         job_.npy_layout.value_or(io::NpyLayout::vectors));
  });
}

}  // namespace wcg::cli
