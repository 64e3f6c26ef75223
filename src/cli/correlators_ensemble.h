#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/correlators_job.h"
#include "cli/correlators_outcome.h"
#include "cli/ensemble_report.h"
#include "ensemble/result_store.h"

namespace wcg::cli {

/// All that one pair of quarks gave.
struct PairResults {
  QuarkPair pair;
  /// Of the quark and the antiquark.
  Action action;
  Action antiquark;
  std::vector<FileHadrons> files{};
  /// Of the files that converged.
  std::size_t averaged = 0;
  /// Only of one flavour.
  HadronAnalysis analysis{};
  std::vector<MesonAnalysis> mesons{};
};

/// Works through the files of a job. The first that can be read sets the lattice.
class CorrelatorEnsemble {
 public:
  /// Throws only for what would spoil every file; a bad file is logged and skipped.
  explicit CorrelatorEnsemble(const CorrelatorJob& job);

  const std::vector<PairResults>& pairs() const { return pairs_; }
  /// Those of one flavour.
  std::span<const PairResults> quarks() const {
    return std::span(pairs_).first(job_.actions.size());
  }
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
  void analyse(PairResults& results) const;
  void open_context(const Communicator& ranks);
  void use_lattice(const Geometry& geometry);
  void require_comparable_sources(bool open) const;

  const CorrelatorJob& job_;
  ResultStore store_;
  /// Of the files that count.
  Extents lattice_{};
  bool open_ = false;
  std::vector<EnsembleMember> members_;
  std::optional<Geometry> geometry_;
  std::optional<Context> context_;
  /// The first file with each fingerprint.
  std::map<std::string, std::string> seen_;
  std::vector<PairResults> pairs_;
  std::vector<SkippedFile> skipped_;
  bool propagator_lost_ = false;
};

}  // namespace wcg::cli
