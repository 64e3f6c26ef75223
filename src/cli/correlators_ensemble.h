#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/engine.h"
#include "cli/command.h"
#include "cli/correlators_outcome.h"
#include "cli/ensemble_report.h"
#include "cli/gauge_options.h"
#include "io/quark_file.h"
#include "measure/hadron_analysis.h"
#include "measure/hadron_store.h"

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
  EngineOptions engine;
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
  const Processor& processor() const { return engine_->processor(); }
  bool converged() const;
  ExitStatus status() const;

 private:
  /// Each rank that takes files takes one, from the `first` on.
  void take_round(std::size_t first);
  FileOutcome take_file(const std::string& file);
  void record(const std::string& file, const FileOutcome& outcome);
  void analyse(QuarkResults& quark) const;
  void start_engine(const Geometry& geometry);
  void measure_file(const std::string& file, const LoadedGauge& gauge, FileOutcome& outcome);
  std::optional<Hadrons> find_stored(const std::string& file, const std::string& field,
                                     const Action& action) const;
  void require_no_other_propagator(const std::string& path, QuarkSolver& solver,
                                   const QuarkField& sources) const;
  Hadrons measure(const std::string& file, const std::string& field, const DiracData& data);
  std::string key(const std::string& field, const Action& action) const;

  const CorrelatorJob& job_;
  HadronStore store_;
  /// Of the files that count.
  Extents lattice_{};
  bool open_ = false;
  std::vector<EnsembleMember> members_;
  /// Of the engine.
  std::optional<Geometry> geometry_;
  std::optional<Engine> engine_;
  /// The first file with each fingerprint.
  std::map<std::string, std::string> seen_;
  std::vector<QuarkResults> quarks_;
  std::vector<SkippedFile> skipped_;
  bool propagator_lost_ = false;
};

}  // namespace wcg::cli
