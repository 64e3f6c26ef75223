#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/hadron_analysis.h"
#include "cli/command.h"
#include "cli/correlators_outcome.h"
#include "cli/ensemble_report.h"
#include "cli/gauge_options.h"
#include "ensemble/hadron_store.h"
#include "fermion/solve_plan.h"
#include "io/quark_file.h"

namespace wcg::cli {

/// What `wilsoncg correlators` is asked to do.
struct CorrelatorJob {
  /// Files, or "random" or "unit".
  std::vector<std::string> files;
  /// How to load each of them.
  GaugeOptions gauge;
  std::vector<Action> actions;
  HadronSetup setup;
  AnalysisOptions analysis;
  SolveOptions solve;
  Goal goal;
  /// Empty for none.
  std::string store_folder;
  std::string propagator_pattern;
  std::optional<io::NpyLayout> npy_layout;
  bool overwrite = false;
  /// The ranks that take whole files in turn. Otherwise `gauge` splits each lattice.
  Communicator file_takers{};

  /// The pattern with {file}, {quark} and {source} filled in.
  std::string propagator_path(const std::string& file, const Action& action) const;
};

/// All that one --kappa or --mass gave.
struct QuarkResults {
  Action action;
  std::vector<FileHadrons> files{};
  /// Of the files that converged.
  std::size_t averaged = 0;
  HadronAnalysis analysis{};
};

/// Works through the files of a job. The first that can be read sets the lattice.
class CorrelatorEnsemble {
 public:
  /// Throws only for what would spoil every file; a bad file is logged and skipped.
  explicit CorrelatorEnsemble(const CorrelatorJob& job);

  const std::vector<QuarkResults>& quarks() const { return quarks_; }
  const std::vector<EnsembleMember>& members() const { return members_; }
  const std::vector<SkippedFile>& skipped() const { return skipped_; }
  const Geometry& geometry() const { return *geometry_; }
  const Context& context() const { return *context_; }
  bool converged() const;
  ExitStatus status() const;

 private:
  /// Each rank that takes files takes one, from the `first` on.
  void take_round(std::size_t first);
  FileOutcome take_file(const std::string& file);
  void record(const std::string& file, const FileOutcome& outcome);
  void analyse(QuarkResults& quark) const;
  void use_lattice(const Geometry& geometry);
  void measure_file(const std::string& file, const LoadedGauge& gauge, FileOutcome& outcome);
  std::optional<Hadrons> find_stored(const std::string& file, const std::string& field,
                                     const Action& action) const;
  void require_no_other_propagator(const std::string& path, QuarkSolver& solver,
                                   const QuarkField& sources) const;
  Hadrons measure(const std::string& file, const std::string& field, const Action& action,
                  const std::shared_ptr<const GaugeField>& gauge,
                  std::optional<QuarkSolver>& solver);
  std::string key(const std::string& field, const Action& action) const;

  const CorrelatorJob& job_;
  HadronStore store_;
  /// Of the files that count.
  Extents lattice_{};
  bool open_ = false;
  std::vector<EnsembleMember> members_;
  std::optional<Geometry> geometry_;
  std::optional<Context> context_;
  /// The first file with each fingerprint.
  std::map<std::string, std::string> seen_;
  std::vector<QuarkResults> quarks_;
  std::vector<SkippedFile> skipped_;
  bool propagator_lost_ = false;
};

}  // namespace wcg::cli
